//! Links within the project lead somewhere.

use crate::page::{Page, pages};
use crate::support::project;

#[test]
fn relative_links_resolve() {
    let (mut followed, mut broken) = (0, Vec::new());
    for page in pages() {
        for target in targets(&page).iter().filter(|target| !target.contains(':')) {
            followed += 1;
            if !resolves(&page, target) {
                broken.push(format!("{}: {target}", page.path.display()));
            }
        }
    }
    assert!(followed > 0 && broken.is_empty(), "of {followed} links, these fail: {broken:#?}");
}

fn targets(page: &Page) -> Vec<String> {
    let outside_code: String = page.prose.iter().flat_map(|it| it.split('`').step_by(2)).collect();
    let starts = ["](", "src=\"", "href=\""].map(|opener| outside_code.split(opener).skip(1));
    let targets = starts.into_iter().flatten().filter_map(|it| it.split([')', '"', ' ']).next());
    targets.map(str::to_owned).collect()
}

fn resolves(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let own = project("").join(&page.path);
    let path = if file.is_empty() { own } else { own.parent().unwrap().join(file) };
    let has_anchor =
        || Page::read(&path).prose.iter().any(|line| slug(line) == Some(anchor.into()));
    path.exists() && (anchor.is_empty() || has_anchor())
}

/// The anchor of a line that is a heading.
fn slug(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}
