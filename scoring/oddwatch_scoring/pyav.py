"""What differs between the PyAV versions in use, 18 and 19."""

from typing import Any

import av

TOLERANT_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}
)
"""For `av.open`. PyAV 18 otherwise refuses a title that is not UTF-8; 19 has no such option."""

KNOWS_SHA256_DIGEST = not av.__version__.startswith("18.")
