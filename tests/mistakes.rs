//! Each script in mistakes.txt is a mistake that a newcomer might make. The snapshot holds the
//! messages; after changing one, read it as that newcomer would, and accept it with
//! `INSTA_UPDATE=always cargo test --test mistakes`.

mod support;

#[test]
fn every_mistake_gets_a_place_and_a_remedy() {
    let mut messages = String::new();
    let mistakes: Vec<&str> =
        include_str!("mistakes.txt").split("=== ").skip(1).collect();
    assert!(mistakes.len() >= 60);
    for (title, script) in
        mistakes.iter().map(|mistake| mistake.split_once('\n').unwrap())
    {
        let ran = support::run(script.split("\n---").next().unwrap().trim_end());
        assert!(
            ran.status > 0
                && ran.err.contains("script.grid:")
                && ran.err.contains("help: "),
            "{title}: {ran:?}"
        );
        messages += &format!("=== {title} (exit {})\n{}\n", ran.status, ran.err);
    }
    insta::assert_snapshot!(messages);
}
