"""The bridge from Protégé to the API. docs/internals/bridge.md describes the protocol."""

PROTOCOL = 2
