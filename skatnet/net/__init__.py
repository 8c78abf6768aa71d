"""asyncio: links, listening, dialling, and the driver of a peer's core."""
