import pytest

import designlab as dl


def test_a_misspelt_option_is_refused_not_left_unchecked():
    with pytest.raises(dl.BadOption, match="Did you mean 'size'"):

        @dl.with_options(szie=dl.Option(minimum=3))
        def small(size=3):
            return dl.games.hexapawn(size)


def test_a_function_that_forgets_to_return_its_game_is_told_so():
    @dl.with_options()
    def small(size=3):
        dl.games.hexapawn(size)

    with pytest.raises(dl.DesignLabError, match="must return a Game, not None"):
        small()
