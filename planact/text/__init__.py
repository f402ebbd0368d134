"""Plain text: its language, its terms, ranking, passages and token counts."""
