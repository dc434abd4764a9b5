"""Real people and cars, cut out of the footage, and real empty scenes to put them in."""

from functools import cache
from itertools import islice

import av
import cv2
import numpy as np

from benchmarks.live.scenes import real_video

SIZE = (256, 144)
_COURTYARD = "footage/courtyard-720p.mp4"
_LANE, _DRIVEWAY = "scenes/lane/normal/01.mp4", "scenes/driveway/test/05.mp4"
EMPTY = {
    "lane": (_LANE, 1230, 3),
    "driveway": ("scenes/driveway/normal/01.mp4", 0, 3),
    "room": ("footage/room.mp4", 0, 1),
    "car park": ("footage/car-park.mp4", 0, 1),
    "pavement": ("footage/bag-left.avi", 0, 1),
}
"""The video, a frame from which nothing passes for a while, and the step between pictures."""

_CARS = [
    (_LANE, 900, [(41, 58), (47, 49), (56, 47), (58, 53), (56, 60), (49, 68), (42, 67)]),
    (_LANE, 900, [(73, 32), (74, 27), (78, 27), (79, 32), (79, 38), (73, 38)]),
    (
        _DRIVEWAY,
        0,
        [(31, 85), (42, 60), (62, 38), (72, 36), (79, 50), (76, 85), (60, 99), (35, 99)],
    ),
]
"""The video, the frame, and the outline in hundredths of the picture."""


def _pictures(video, start, stop, step=1):
    with av.open(real_video(video)) as source:
        frames = islice(source.decode(video=0), start, stop, step)
        return [frame.to_ndarray(format="bgr24") for frame in frames]


@cache
def empty_scene(name):
    """Pictures that can be played round and round."""
    video, start, step = EMPTY[name]
    pictures = _pictures(video, start, start + 20 * step, step)
    small = [cv2.resize(it, SIZE, interpolation=cv2.INTER_AREA) for it in pictures]
    return small + small[::-1]


@cache
def cars():
    found = []
    for video, frame, outline in _CARS:
        [picture] = _pictures(video, frame, frame + 1)
        corners = np.int32(np.multiply(outline, picture.shape[1::-1]) / 100)
        mask = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [corners], 1)
        found.append(_cut(picture, mask))
    return found


@cache
def people():
    pictures = _pictures(_COURTYARD, 0, None, 40)
    ground, found = np.median(pictures, axis=0), []
    for picture in pictures:
        differs = np.uint8(np.abs(picture - ground).max(2) > 35)
        whole = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, np.ones((5, 5)))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(whole)
        for label, (_, _, width, height, area) in enumerate(stats):
            if height > max(85, 1.7 * width) and area > 1800:
                found.append(_cut(picture, np.uint8(labels == label)))
    return found


def _cut(picture, mask):
    """Colour times opacity, and the opacity."""
    left, top, width, height = cv2.boundingRect(mask)
    sprite = np.dstack([picture * mask[..., None], mask]).astype(np.float32)
    return sprite[top : top + height, left : left + width].copy()


def sized(sprite, width, height):
    return cv2.resize(sprite, (round(width), round(height)), interpolation=cv2.INTER_AREA)


def pasted(picture, sprite, middle):
    left, top = np.subtract(middle, np.divide(sprite.shape[1::-1], 2))
    layer = cv2.warpAffine(sprite, np.float32([[1, 0, left], [0, 1, top]]), SIZE)
    return cv2.convertScaleAbs(picture * (1 - layer[..., 3:]) + layer[..., :3])


def shadows(rng):
    """(height, width, 3): the gain under a pole, a house and a tree in the sun. Shade is bluish."""
    shade = np.zeros((2 * SIZE[1], 2 * SIZE[0]), np.float32)
    angle = rng.uniform(0, np.pi)
    way = np.array([np.cos(angle), 0.4 * np.sin(angle)])
    pole, house, tree = rng.uniform((0, 100), shade.shape[::-1], (3, 2))
    cv2.line(shade, np.int32(pole), np.int32(pole + 150 * way), 1, int(rng.integers(4, 10)))
    wall = np.array([rng.uniform(60, 250), rng.uniform(-30, 30)])
    corners = [house, house + wall, house + wall + 150 * way, house + 150 * way]
    cv2.fillPoly(shade, [np.int32(corners)], 1)
    for leaves in tree + rng.normal(0, (30, 12), (60, 2)):
        cv2.circle(shade, np.int32(leaves), int(rng.integers(2, 7)), 1, -1)
    soft = cv2.blur(sized(shade, *SIZE), (2, 2))[..., None]
    return np.float32(1.12 - soft * (1 - rng.uniform(0.4, 0.7) * np.array([1.1, 1, 0.9])))
