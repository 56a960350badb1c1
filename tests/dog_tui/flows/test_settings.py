"""Changing the settings."""

from tests.dog_tui.tui.player import playing


async def test_settings_change_theme_language_and_name_at_once():
    async with playing() as player:
        dark = next(iter(player.strips[10])).style.bgcolor
        await player.take("Settings")
        await player.take("Name")
        await player.press(*"Zoë", "enter")
        await player.take("Theme")
        assert next(iter(player.strips[10])).style.bgcolor != dark
        await player.take("Language")
        assert "Einstellungen" in player.text and "Zoë" in player.text and "zurück" in player.text
