"""Source templates of the functions that an export defines on demand, to run without pyml.

`${export.…}` is a translated text. Any other `$name` is a helper or an import.
"""

HELPERS = {
    "run_training": '''
def $run_training(training, steps=None):
    """${export.follow.doc}"""
    if not $isgenerator(training):
        return training
    for step, state in enumerate(training):
        if step == steps:
            break
    return state''',
    "to_jsonable": '''
def $to_jsonable(value):
    """${export.plain.doc}"""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if hasattr(value, "isoformat"):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, dict):
        return {str(key): $to_jsonable(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return [$to_jsonable(entry) for entry in value]
    return None if isinstance(value, float) and not $isfinite(value) else value''',
    "decode_labels": '''
def $decode_labels(result, labels):
    """${export.decode_labels.doc}"""
    for key in result.keys() & {"prediction", "class"}:
        result[key] = None if result[key] is None else labels[result[key]]
    for entry in result.get("classes", []):
        $decode_labels(entry, labels)
    return result''',
    "decode_bytes": '''
def $decode_bytes(encoded):
    """${export.unpack.doc}"""
    return $decompress($b64decode(encoded))''',
    "decode_image": '''
def $decode_image(shape, encoded):
    """${export.picture.doc}"""
    return $frombuffer($decode_bytes(encoded), dtype="uint8").reshape(shape)''',
    "print_values": '''
def $print_values(*values):
    """${export.print_values.doc}"""
    for value in values:
        if hasattr(value, "iloc"):
            print(value.to_string(max_rows=50))
        elif value is not None and not type(value).__module__.startswith("matplotlib"):
            print(repr(value))''',
    "show_figures": '''
def $show_figures():
    """${export.show_figures.doc}"""
    if "matplotlib.pyplot" in $modules:
        $modules["matplotlib.pyplot"].show()''',
    "write_file": '''
def $write_file(name, contents):
    """${export.write_file.doc}"""
    file = $Path(name)
    if file.exists() and file.read_bytes() != contents:
        raise FileExistsError(f"{name}: ${export.write_file.problem}")
    file.write_bytes(contents)''',
}
IMPORT_MODULES = {
    "Path": "pathlib",
    "b64decode": "base64",
    "decompress": "zlib",
    "frombuffer": "numpy",
    "isfinite": "math",
    "isgenerator": "inspect",
    "modules": "sys",
    "pprint": "pprint",
}
