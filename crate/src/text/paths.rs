//! The names of files, as paths. Either slash separates folders, and nothing here touches a disk.

/// The folders and the last name of a path, with `.` and `..` worked out.
pub fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for (index, part) in path.split(['/', '\\']).enumerate() {
        match part {
            "." => {}
            "" if index > 0 => {}
            ".." if parts.last().is_some_and(|last| !["..", ""].contains(last)) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}

pub fn folders(path: &str) -> Vec<&str> {
    let mut parts = parts(path);
    parts.pop();
    parts
}

/// Where `path` leads when it is written in the file `from`.
pub fn resolve(from: &str, path: &str) -> String {
    let folder =
        if path.starts_with('/') { "" } else { &from[..from.rfind(['/', '\\']).map_or(0, |at| at + 1)] };
    parts(&[folder, path].concat()).join("/")
}

/// How many folders up, and then how many down, lead from one file to another. Fewer ups is nearer.
pub fn distance(from: &str, to: &str) -> (usize, usize) {
    let (from, to) = (folders(from), folders(to));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let above = |folders: &[&str]| folders[shared..].iter().filter(|folder| **folder == "..").count();
    // Names are from a common base, so `..` in one of them is a step up from there.
    match (above(&from), above(&to)) {
        (0, ups) => (from.len() - shared + ups, to.len() - shared - ups),
        (own, _) => (from.len() - shared - own, to.len() - shared + own),
    }
}

/// The last name of a path, without its extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// How alike two paths are: how many of their folders' and files' names they share.
pub fn likeness(first: &str, second: &str) -> usize {
    let theirs = folders(second);
    usize::from(stem(first) == stem(second))
        + folders(first).iter().filter(|own| theirs.contains(own)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_starts_from_its_own_folder() {
        for (from, path, expected) in [
            ("", "a.avdl", "a.avdl"),
            ("x/y/main.avdl", "../a.avdl", "x/a.avdl"),
            ("main.avdl", "./../z//a.avdl", "../z/a.avdl"),
            ("x\\main.avdl", "a.avdl", "x/a.avdl"),
            ("/x/main.avdl", "/y/a.avdl", "/y/a.avdl"),
        ] {
            assert_eq!(resolve(from, path), expected, "{from} {path}");
        }
    }

    #[test]
    fn a_folder_inside_is_nearer_than_the_one_above() {
        let nearest_first = ["a.avsc", "x/a.avsc", "x/y/a.avsc", "../a.avsc", "../x/a.avsc", "../../a.avsc"];
        assert!(nearest_first.map(|to| distance("", to)).is_sorted_by(|a, b| a < b));
        assert!(distance("../v1/o.avsc", "../v1/t/a.avsc") < distance("../v1/o.avsc", "../v2/a.avsc"));
        assert!(distance("../v1/o.avsc", "../a.avsc") < distance("../v1/o.avsc", "a.avsc"));
    }
}
