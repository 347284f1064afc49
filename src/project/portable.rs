//! The names that Windows refuses. Git cannot check out a project there if it has one.

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// Why Windows takes a file of that name for a device, if it does.
pub(crate) fn device(name: &str) -> Option<String> {
    let stem = name.split('.').next()?.trim_end_matches(' ').to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|n| n.chars().count() == 1 && "0123456789¹²³".contains(n));
    (is_port || DEVICES.contains(&&*stem)).then(|| format!("Windows reserves the name `{stem}`"))
}

/// Why Windows cannot have a file or folder of that name, if it cannot.
pub(super) fn fault(name: &str) -> Option<String> {
    if let Some(sign) = name.chars().find(|&c| c < ' ' || "<>:\"\\|?*".contains(c)) {
        return Some(format!("Windows allows no `{sign}` in a name"));
    }
    if name.ends_with(['.', ' ']) && !matches!(name, "." | "..") {
        return Some("Windows allows no name that ends in a dot or a space".to_owned());
    }
    device(name)
}

#[test]
fn only_the_names_that_windows_refuses_are_faults() {
    for name in ["con", "AUX.toml", "nul.a.b", "Com1.rhai", "lpt²", "prn .txt", "a?", "a.", "a "] {
        assert!(fault(name).is_some(), "{name}");
    }
    for name in ["console.toml", "com.toml", "com10", "a.con", "_aux.rhai", "été 2", ".."] {
        assert_eq!(fault(name), None, "{name}");
    }
}
