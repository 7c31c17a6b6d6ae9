//! The files that need not be supplied: those that come with `protoc`, and with Confluent's registry.

/// Each file's path, then its types. One that is there only for its options has none.
const FILES: &str = include_str!("builtin.txt");

fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.split("# ").filter_map(|file| file.split_once('\n')).map(|(path, types)| (path.trim_end(), types))
}

pub fn builtin(path: &str) -> Option<String> {
    let (_, types) = files().find(|(own, _)| *own == path)?;
    let package = path.rsplit_once('/')?.0.replace('/', ".");
    Some(format!("syntax = \"proto3\"; package {package};\n{types}"))
}

/// The path of the built-in file that declares a type.
pub fn builtin_holding(full_name: &str) -> Option<&'static str> {
    let (package, name) = full_name.trim_start_matches('.').rsplit_once('.')?;
    let (folder, declaration) = (package.replace('.', "/"), format!(" {name} {{"));
    let holds = |(path, types): &(&str, &str)| {
        path.rsplit_once('/').is_some_and(|(own, _)| own == folder) && types.contains(&declaration)
    };
    files().find(holds).map(|(path, _)| path)
}
