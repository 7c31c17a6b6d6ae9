//! The files that need not be supplied: those that come with `protoc`, and with Confluent's registry.

/// Each file's path, then its types. One that is there only for its options has none.
const FILES: &str = include_str!("builtin.txt");

pub fn builtin(path: &str) -> Option<String> {
    let (_, types) =
        FILES.split("# ").filter_map(|file| file.split_once('\n')).find(|(own, _)| own.trim_end() == path)?;
    let package = path.rsplit_once('/')?.0.replace('/', ".");
    Some(format!("syntax = \"proto3\"; package {package};\n{types}"))
}
