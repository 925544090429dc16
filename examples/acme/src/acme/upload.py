import time


def receive(body: bytes) -> bytes:
    if len(body) > 1024 * 1024:
        raise ValueError("the body is too large")
    return body


def forward(session, url: str, body: bytes) -> str:
    for attempt in range(3):
        response = session.post(url, data=body, timeout=30)
        if response.ok:
            return f"sent on attempt {attempt + 1}"
        time.sleep(0.5)
    raise RuntimeError(response.text[:200])
