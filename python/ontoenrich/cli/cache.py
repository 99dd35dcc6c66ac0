import click


@click.group("cache", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show where the cache is and how large, or clear it."""
    from ontoenrich import cache

    if not context.invoked_subcommand:
        click.echo(f"{cache.folder()}: {cache.size() / 2**20:,.1f} MB")


@command.command()
def clear() -> None:
    """Delete the cache. Decisions and downloaded models stay."""
    from ontoenrich import cache

    cache.clear()
    click.echo(f"Cleared {cache.folder()}")
