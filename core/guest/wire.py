"""Messages on a pipe: numbers, text and bytes, in tuples, lists, sets and dictionaries."""

import io
import pickle
from collections.abc import Iterator
from typing import IO, Any, NoReturn


class _PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def packed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(4, "big") + data


def messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Yield each message until the pipe is closed."""
    while size := int.from_bytes(pipe.read(4), "big"):
        data = pipe.read(size)
        if len(data) < size:
            return
        yield _PlainData(io.BytesIO(data)).load()
