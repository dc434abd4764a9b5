import pytest

import oddwatch
from tests.detection.staging import one_way_street, ped1, save
from tests.support.models import QUICK, made_once


@pytest.fixture(scope="session")
def walkway(ped1_model):
    return oddwatch.load(ped1_model)


@pytest.fixture
def ordinary():
    """20 s of ped1's normal video that `ped1_model` has not seen."""
    return ped1("Train034")


@pytest.fixture(scope="session")
def learn_film(tmp_path_factory):
    def learn(name, *films, fps=10, **options):
        def make(out):
            videos = [
                save(film(), out.with_name(f"{name}-{n}.mp4"), fps) for n, film in enumerate(films)
            ]
            oddwatch.learn(videos, out, settings=QUICK, **options)

        return oddwatch.load(made_once(tmp_path_factory, name, make))

    return learn


@pytest.fixture(scope="session")
def street(learn_film):
    return learn_film("street", lambda: one_way_street(70))
