"""The door from Protégé to the API. docs/bridge.md describes the protocol."""

PROTOCOL = 1
