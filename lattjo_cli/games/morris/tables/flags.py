"""Rule options as the flags of a `tables` command that a message advises."""

from lattjo_cli.core.options.fields import Options
from lattjo_cli.games.morris.options import VARIANTS


def flags_for(options: Options) -> list[str]:
    """The flags go by way of the variant that needs the fewest."""
    ways = [
        _flags_beside(variant, options)
        for variant, defaults in VARIANTS.items()
        if defaults["board"] == options["board"] and defaults["reclose"]
    ]
    # `--variant lasker` is as short as `--mixed`, and better known.
    return min(ways, key=lambda flags: (len(flags), "--mixed" in flags))


def _flags_beside(variant: str, options: Options) -> list[str]:
    defaults = {"variant": "nine", "full_board": "draw", **VARIANTS[variant]}
    wanted = {"variant": variant, **options}
    return [_flag(name, value) for name, value in wanted.items() if value != defaults[name]]


def _flag(name: str, value: object) -> str:
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {value}"
