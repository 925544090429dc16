import time

from acme.server import MAX_BODY_BYTES


def receive(body: bytes) -> bytes:
    if len(body) > MAX_BODY_BYTES:
        raise ValueError(f"A body of {len(body)} bytes is too large")
    return body


def forward(session, url: str, body: bytes) -> str:
    for attempt in range(3):
        response = session.post(url, data=body, timeout=30)
        if response.ok:
            return f"sent on attempt {attempt + 1}"
        time.sleep(0.5)
    raise RuntimeError(response.text[:200])
