"""A group of commands that suggests the nearest to a misspelt one."""

import click

from lattjo_cli.core.wording import quoted, suggestion


class SuggestingGroup(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if not (command or ctx.resilient_parsing or cmd_name.startswith("-")):
            advice = suggestion(cmd_name, self.list_commands(ctx))
            ctx.fail(f"there is no command {quoted(cmd_name)}; {advice}")
        return command
