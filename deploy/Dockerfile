# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY planact planact
RUN pip install --no-cache-dir --constraint constraints.txt ".[server,openai,mcp]" \
    && useradd --create-home planact \
    && install --directory --owner planact /data /data/home /data/workspace

USER planact
WORKDIR /data/workspace
ENV PLANACT_HOME=/data/home PLANACT_WORKSPACE=/data/workspace
EXPOSE 2024
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:2024/ready')"]
CMD ["planact", "serve", "--host", "0.0.0.0", "--port", "2024"]
