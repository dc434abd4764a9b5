"""What an operator can set, in the config file or over HTTP."""
