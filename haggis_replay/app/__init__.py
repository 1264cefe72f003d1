"""`haggis app`: a local web app for a player's own games.

`routes` turns requests into calls on a `session.Session`, which knows nothing of HTTP. The session
joins the `library` of logs, the `store` beside them and the background `coaching` to the screens:
`games`, `variations`, `practice`, `play` and `progress`. The browser's side is in `static/`.
"""
