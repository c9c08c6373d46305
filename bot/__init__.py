def installed_version() -> str:
    from importlib.metadata import version

    return version("nineteenth-hole")
