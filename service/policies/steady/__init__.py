"""`steady`, the bot that plays like a sensible person."""
