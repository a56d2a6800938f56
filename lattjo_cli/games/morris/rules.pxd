# With the C types of these, the annotations in rules.py are enough to make it fast.

from lattjo_cli.games.morris.board cimport can_slide, in_mills, too_few
from lattjo_cli.games.morris.moves cimport MorrisMove, read_token
from lattjo_cli.games.morris.state cimport MorrisState
