import pytest
from acme.server import MAX_BODY_BYTES
from acme.upload import receive


def test_too_large():
    with pytest.raises(ValueError, match="too large"):
        receive(b"x" * (MAX_BODY_BYTES + 1))
