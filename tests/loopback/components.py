"""Reading a message's component tree, and holding it to Discord's limits."""

from .errors import EMPTY_MESSAGE, ApiError, require

ROW, BUTTON, SELECT = 1, 2, 3
SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 9, 10, 11, 12, 13, 14, 17
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15

_SELECTS = {SELECT, 5, 6, 7, 8}
_BLOCKS = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
# What each layout component may hold, and how many of them.
_CHILDREN = {ROW: ({BUTTON} | _SELECTS, 5), SECTION: ({TEXT}, 3), CONTAINER: (_BLOCKS, 39)}


def flatten(components):
    """Every component of a tree, in reading order."""
    found = []
    for component in components:
        found.append(component)
        if "components" in component:
            found += flatten(component["components"])
        if "accessory" in component:
            found.append(component["accessory"])
    return found


def media_of(component):
    if component["type"] == THUMBNAIL:
        return [component["media"]]
    if component["type"] == FILE:
        return [component["file"]]
    if component["type"] == GALLERY:
        return [item["media"] for item in component["items"]]
    return []


def check_message(payload):
    """Refuse a whole message, as it would stand after a send or an edit, as Discord would."""
    top_level = payload["components"]
    components = flatten(top_level)
    if payload["flags"] & COMPONENTS_V2:
        require(not payload["content"] and not payload["embeds"], "content or embeds with V2")
        require(_kinds(top_level) <= _BLOCKS | {CONTAINER}, "a component needs a row or section")
        require(len(components) <= 40, "more than 40 components")
        length = sum(len(each["content"]) for each in components if each["type"] == TEXT)
        require(length <= 4000, "more than 4000 characters")
    else:
        require(_kinds(top_level) <= {ROW}, "V2 components without the V2 flag")
        require(len(top_level) <= 5, "more than 5 rows")
        require(len(payload["content"]) <= 2000, "more than 2000 characters")
        require(len(payload["embeds"]) <= 10, "more than 10 embeds")
    require(len(payload["attachments"]) <= 10, "more than 10 attachments")
    custom_ids = [each["custom_id"] for each in components if "custom_id" in each]
    require(len(set(custom_ids)) == len(custom_ids), "a custom_id is repeated")
    require(all(0 < len(each) <= 100 for each in custom_ids), "a custom_id is not 1-100 long")
    for component in components:
        _check_component(component)
    shows_something = top_level or payload["content"] or payload["embeds"] or payload["attachments"]
    if not shows_something and not payload["flags"] & LOADING:
        raise ApiError(EMPTY_MESSAGE)


def _kinds(components):
    return {component["type"] for component in components}


def _check_component(component):
    kind = component["type"]
    if kind in _CHILDREN:
        allowed, most = _CHILDREN[kind]
        children = component["components"]
        require(0 < len(children) <= most, f"component type {kind} holds 1-{most} others")
        require(_kinds(children) <= allowed, f"component type {kind} holds a wrong type")
        require(len(children) == 1 or not _kinds(children) & _SELECTS, "a select shares its row")
    if kind == BUTTON:
        require(component.get("label") or component.get("emoji"), "a button is blank")
        require(len(component.get("label") or "") <= 80, "a label is over 80 characters")
    elif kind == TEXT:
        require(component["content"], "a text display is empty")
    elif kind == SECTION:
        accessory = component.get("accessory", {})
        require(accessory.get("type") in (BUTTON, THUMBNAIL), "a section lacks its accessory")
    elif kind == GALLERY:
        require(0 < len(component["items"]) <= 10, "a gallery holds 1-10 items")
    elif kind == SELECT:
        _check_select(component)


def _check_select(select):
    options = select["options"]
    require(0 < len(options) <= 25, "a select holds 1-25 options")
    require(len({option["value"] for option in options}) == len(options), "a value is repeated")
    require(select.get("max_values", 1) <= len(options), "max_values exceeds the options")
    require(len(select.get("placeholder") or "") <= 150, "a placeholder is over 150 characters")
    for option in options:
        for field in ("label", "value", "description"):
            require(len(option.get(field) or "") <= 100, f"a {field} is over 100 characters")
