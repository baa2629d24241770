"""One HTML page on which to explore a result. It needs Plotly and Jinja2, which the extra `report` installs."""

from importlib.util import find_spec

if missing := [name for name in ("plotly", "jinja2") if find_spec(name) is None]:
    raise ImportError(
        f"The report needs Plotly and Jinja2: pip install {' '.join(missing)} (the package's extra 'report')."
    )

from .page import write_report

__all__ = ["write_report"]
