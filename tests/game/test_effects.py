"""Motion and sound."""

import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.shell import effects
from game.shell.speaker import RATE
from tests.support import ROOT


def listen(app):
    heard = []
    app.app.effects.speaker.play = heard.append
    return heard


def hertz(samples):
    return np.abs(np.fft.rfft(samples, RATE)).argmax()


def pixels(app):
    return pygame.image.tobytes(app.app.window.get_surface(), "RGB")


def frames_drawn(app, seconds):
    count = 0
    for _ in range(round(seconds * 20)):
        before = app.ui.paint
        app.wait(0.05, fps=20)
        count += app.ui.paint is not before
    return count


def test_sound_is_on_in_play_and_off_elsewhere_until_the_key_says_otherwise(launch):
    app = launch("u-trap")
    heard = listen(app)
    app.key("space")
    app.wait(0.5)
    assert not heard
    app.key("m")
    app.wait(0.5)
    assert heard
    app = launch("play", "shut-the-door")
    heard = listen(app)
    app.click((3, 1))
    app.key("m")
    app.click((3, 1))
    assert len(heard) == 1
    assert not launch("play").app.effects.audible


def test_the_pitch_rises_as_h_falls(launch):
    app = launch("play", "round-the-wall")
    heard = listen(app)
    for key in ("down", *["right"] * 5):
        app.wait(0.25, fps=4)
        app.key(key)
    pitches = [hertz(samples) for samples in heard]
    assert len(pitches) == 6 and pitches == sorted(pitches) and pitches[-1] > 2 * pitches[0]


PLAY = """
import time
from game.shell.effects import Effects
effects = Effects()
effects.audible = True
effects.closing_in(1, 1) or effects.sound("star1")
time.sleep(0.5)
effects.speaker.close()
print(effects.speaker.absent)
"""


def sounded(**environment):
    environment = {**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1", **environment}
    command = [sys.executable, "-c", PLAY]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_the_samples_reach_the_device(tmp_path):
    done = sounded(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tmp_path / "out.raw"))
    written = np.trim_zeros(np.fromfile(tmp_path / "out.raw", np.float32))
    wanted = np.trim_zeros(effects.synthesised(effects.TUNES["star1"]))
    assert done.stdout == "False\n" and np.array_equal(written[:500], wanted[:500])


@pytest.mark.parametrize("driver", ["alsa", "none-such"])
def test_with_no_device_there_is_no_complaint(driver):
    done = sounded(SDL_AUDIODRIVER=driver, AUDIODEV="none-such")
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")


@pytest.mark.parametrize("name", ["empty", "romania", "walled-off"])
def test_in_explore_the_robot_comes_and_goes_and_leaves_the_true_picture(launch, name):
    app = launch(name)
    app.wait(3, fps=4)
    app.key("space")
    app.search.playback.set_speed(9)
    while app.search.playback.playing:
        app.wait(0.05, fps=20)
    app.wait(0.5, fps=20)
    with_robot = pixels(app)
    assert frames_drawn(app, 5) > 10 and frames_drawn(app, 1) == 0
    at_rest = pixels(app)
    app.app.preferences.reduce_motion = True
    app.key("home", "end")
    assert with_robot != at_rest == pixels(app)


def test_play_comes_to_rest(launch):
    app = launch("play", "shut-the-door")
    app.click((3, 1), "main")
    assert frames_drawn(app, 8) > 40 and frames_drawn(app, 1) == 0


def test_at_rest_the_loop_turns_less_often_but_input_waits_no_longer(launch, monkeypatch):
    app, turns, naps = launch("detour"), [], []
    frame, key_at, last = app.app.frame, 301, 320

    class Pacer:
        def tick(self, rate):
            app.clock.now += 1 / rate
            naps.append(rate)
            if len(naps) == key_at:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
            app.app.running = len(naps) < last

    monkeypatch.setattr(pygame.time, "Clock", Pacer)
    monkeypatch.setattr(app.app, "frame", lambda: turns.append(len(naps)) or frame())
    app.app.run()
    assert len([turn for turn in turns if 200 <= turn < 300]) == 25
    assert turns[turns.index(key_at) :] == list(range(key_at, last))
    assert turns[turns.index(key_at) - 1] > key_at - 4


def test_the_frame_rate_does_not_change_the_motion(launch):
    places = []
    for fps in (10, 60):
        app = launch("play", "shut-the-door")
        app.click((3, 1), "main")
        app.wait(2, fps=fps)
        places.append(app.lab.page.round.rival)
    assert places[0] == places[1] and places[0].place not in ((0, 1), (6, 1))


def test_reduce_motion_shows_each_result_at_once_and_is_remembered(launch):
    launch("walls").click("window", "menu.Reduce motion")
    app = launch("play", "shut-the-door")
    app.click((3, 1), "main")
    assert app.says("The best possible!") and app.lab.page.round.rival.place == (6, 1)
    app.wait(1, fps=4)
    assert frames_drawn(app, 1) == 0
    app = launch("empty")
    app.click((3, 3))
    app.key("home", "right")
    assert not app.lab.page._dressed().easing


def test_a_cell_eases_in_and_a_wall_pops(launch):
    app = launch("empty")
    for act in (lambda: app.click((3, 3)), lambda: app.key("home", "right", "right", "right")):
        act()
        app.wait(0.05)
        moving = pixels(app)
        app.wait(0.3)
        assert pixels(app) != moving
