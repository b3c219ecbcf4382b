"""Sends samples to the sound device, if there is one.

It uses the queue of the SDL that pygame has loaded. `pygame.mixer` would bring a dozen codecs into
the executables, and `pygame._sdl2.audio` can deadlock, since it pauses with the GIL held.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pygame
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE, BUFFER = 22_050, 512
INIT_AUDIO, FLOAT_32 = 0x10, 0x8120


class _Spec(ctypes.Structure):
    """This mirrors SDL_AudioSpec."""

    _fields_ = [
        *(("freq", ctypes.c_int), ("format", ctypes.c_uint16), ("channels", ctypes.c_uint8)),
        *(("silence", ctypes.c_uint8), ("samples", ctypes.c_uint16), ("padding", ctypes.c_uint16)),
        *(("size", ctypes.c_uint32), ("callback", ctypes.c_void_p), ("userdata", ctypes.c_void_p)),
    ]


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Silence standard error, where ALSA complains directly if there is no sound card."""
    with ExitStack() as stack:
        with suppress(OSError):  # A double-clicked program may have none.
            stack.callback(os.close, kept := os.dup(2))
            stack.callback(os.dup2, kept, 2)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield


class Speaker:
    """The device is opened for the first sound. If that fails, it is not tried again."""

    def __init__(self) -> None:
        self.absent = False
        self._device = 0
        self._queued: Samples = np.zeros(0, np.float32)

    def _open(self) -> None:
        with _stderr_silenced(), suppress(OSError, AttributeError):
            self._sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
            if self._sdl.SDL_InitSubSystem(INIT_AUDIO) == 0:
                wanted = ctypes.byref(_Spec(RATE, FLOAT_32, 1, 0, BUFFER))
                self._device = self._sdl.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
                self._sdl.SDL_PauseAudioDevice(self._device, 0)
        self.absent = not self._device

    def play(self, samples: Samples) -> None:
        """Play samples at once, mixed with whatever is still sounding."""
        if not (self._device or self.absent):
            self._open()
        if self.absent:
            return
        left = min(self._sdl.SDL_GetQueuedAudioSize(self._device) // 4, len(self._queued))
        mixed = np.zeros(max(left, len(samples)), np.float32)
        mixed[:left] = self._queued[len(self._queued) - left :]
        mixed[: len(samples)] += samples
        self._queued = mixed.clip(-1, 1)
        self._sdl.SDL_ClearQueuedAudio(self._device)
        self._sdl.SDL_QueueAudio(self._device, self._queued.tobytes(), self._queued.nbytes)

    def close(self) -> None:
        if self._device:
            self._sdl.SDL_CloseAudioDevice(self._device)
            self._device = 0
