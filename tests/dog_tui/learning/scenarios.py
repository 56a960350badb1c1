"""Playing a scenario without a front end."""


async def news(session):
    """Takes in events until the scenario waits for the player, and returns what they told."""
    lines = []
    while session.busy or not (session.guide.ending or (session.draft and session.my_turn)):
        lines += session.handle(await anext(session.client)).lines
    return lines
