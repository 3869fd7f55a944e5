//! Small files that ask for too much are refused, under a cap on memory and time.

use crate::Folder;

const CAP: &str = "ulimit -v 1000000; ulimit -t 10";

#[track_caller]
fn assert_refused(prolog: &str, body: &str, limit: &str) {
    let folder = Folder::new();
    let root = "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>";
    folder.put("in.svg", format!("{prolog}{root}{body}</svg>"));
    let [_, error] = folder.run(&format!("{CAP}; $B sort in.svg"), 2);
    assert!(error.contains(limit), "{error}");
}

/// Elements `1` to `count`, each made from its number and that of the one before.
fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| link(number, number - 1)).collect()
}

/// `first`, whose id is `0`, shown ten to the power of `levels` times.
fn cloned(first: &str, levels: usize) -> String {
    let tenfold =
        |id, last| format!("<g id='{id}'>{}</g>", format!("<use href='#{last}'/>").repeat(10));
    format!("<defs>{first}{}</defs><use href='#{levels}'/>", chain(levels, tenfold))
}

#[test]
fn nesting() {
    assert_refused("", &("<g>".repeat(500_000) + &"</g>".repeat(500_000)), "256 levels");
    let clones = chain(5000, |id, last| format!("<use id='{id}' href='#{last}'/>"));
    assert_refused("", &format!("<rect id='0'/>{clones}"), "256 levels");
}

#[test]
fn entities() {
    let laughs =
        chain(9, |id, last| format!("<!ENTITY e{id} '{}'>", format!("&e{last};").repeat(10)));
    assert_refused(&format!("<!DOCTYPE svg [<!ENTITY e0 'ha'>{laughs}]>"), "&e9;", "bytes");
    let long = format!("<!DOCTYPE svg [<!ENTITY e '{}'>]>", "a".repeat(100_000));
    assert_refused(&long, &"&e;".repeat(100_000), "bytes");
    let many = chain(20_000, |id, _| format!("<!ENTITY e{id} ''>"));
    assert_refused(&format!("<!DOCTYPE svg [{many}]>"), "", "10000 entities");
}

#[test]
fn clones_and_markers() {
    assert_refused("", &cloned("<rect id='0' width='1' height='1'/>", 30), "1000000 elements");
    let long = format!("<path id='0' d='M0 0{}'/>", "l1 1".repeat(10_000));
    assert_refused("", &cloned(&long, 4), "bytes");
    let marked = |last| format!("<path d='M0 0{}' marker-mid='url(#{last})'/>", "l1 1".repeat(99));
    let markers = chain(9, |id, last| format!("<marker id='{id}'>{}</marker>", marked(last)));
    assert_refused("", &(markers + &marked(9)), "1000000 elements");
}

#[test]
fn attributes() {
    assert_refused(
        "",
        &format!("<g{}/>", chain(200_000, |id, _| format!(" a{id}=''"))),
        "1000 attributes",
    );
}

#[test]
fn rendering() {
    let veil = "<rect id='0' width='100' height='100' filter='url(#f)'/>
        <filter id='f'><feGaussianBlur stdDeviation='9'/></filter>";
    assert_refused("", &cloned(veil, 4), "worth of painting");
    let tile = "<pattern id='p' width='9999' height='9999'><rect width='1' height='1'/></pattern>";
    assert_refused("", &format!("{tile}<rect width='1' height='1' fill='url(#p)'/>"), "canvases");
    let dashed = "<path id='0' d='M0 0H99' stroke='red' stroke-dasharray='.0001'/>";
    assert_refused("", &cloned(dashed, 3), "dashes");
}

#[test]
fn decompression() {
    let gigabytes =
        "head -c 20000000 /dev/zero | gzip > part; cat $(yes part | head -n 200) > in.svgz";
    let [_, error] = Folder::new().run(&format!("{gigabytes}; {CAP}; $B sort in.svgz"), 2);
    assert!(error.contains("bytes when unpacked"), "{error}");
}
