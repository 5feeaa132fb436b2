import time


def wait_for(condition, what, seconds=120):
    """The limit only ends a hang; it is far too long to measure speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result
