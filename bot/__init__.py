from bot import released as _released

_released.install()
