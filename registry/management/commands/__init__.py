"""The registry's subcommands of `ringside`."""
