"""The command that starts the web app: `app`."""

from typing import Annotated

from typer import Argument, Option

from haggis_replay.cli.output import note


def app(
    folder: Annotated[
        str | None,
        Argument(metavar="[FOLDER]", help="The library. By default it is in your data folder."),
    ] = None,
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help="The port. By default 8417, or any free one."),
    ] = None,
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on. Only this computer has this one.")
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the link, and do not open it.")
    ] = False,
) -> None:
    """Open the app: paste a game, try moves, practise and play.

    It runs on this computer until you press Ctrl-C, and needs no network. Your games are kept as
    logs in FOLDER, which every other command can read.

    \b
    Examples:
      haggis app
      haggis app my-games --port 8000 --no-browser
    """
    import os
    import threading
    import webbrowser
    from pathlib import Path

    from platformdirs import user_data_path

    from haggis_replay.app.server import serve

    default = user_data_path("haggis-replay", appauthor=False) / "games"
    library = Path(os.path.expanduser(folder or default)).absolute()  # noqa: PTH111

    def announce(link: str, on_loopback: bool) -> None:
        print(link, flush=True)
        note(f"Your games are in {library}. Press Ctrl-C to stop.")
        if not on_loopback:
            note("Other computers can reach this address, and the connection is not encrypted.")
        if not no_browser:  # on a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    serve(library, host, port, announce)
