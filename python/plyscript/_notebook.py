"""Diagrams as a notebook shows them."""

import base64
import html


def image(svg: str, description: str) -> str:
    """HTML for a diagram, as an image of its own.

    Diagrams that stood in the page itself would share the names of their parts, and a Connect Four
    board would be drawn with the discs of the Reversi board above it.
    """
    data = base64.b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(description)}">'
