from pydantic import BaseModel
class Observation(BaseModel):
    text: str = ""
class Scene(BaseModel):
    task: str = ""
