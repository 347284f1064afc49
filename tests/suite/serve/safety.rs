//! Who gets in, what each link may do, and the limits.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;

use super::browser::{Link, Server};
use super::{command, each, now, order, serve};
use crate::support::Folder;

fn status(link: &Link, headers: &[(&str, &str)]) -> u16 {
    link.send(&format!("POST /{}/command", link.key), headers, r#"{"line":"help"}"#).status
}

#[test]
fn only_the_designers_key_edits_and_no_key_opens_nothing() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "levy"], 1));
    let body =
        json!({ "line": "new levy levy", "name": server.summary()["name"], "action": "close" });
    for path in ["command", "complete", "seek", "stop", "playtests", "playtest"] {
        assert_eq!(links[0].post(path, body.clone()).status, 404, "{path}");
    }
    for path in ["gallery", "game.scenario", "qr?playtest=x&seat=p2"] {
        assert_eq!(links[0].get(path).status, 404, "{path}");
    }
    assert_eq!(links[0].get("state?view=table").json()["state"], now(&links[0]));

    let own = &server.designer.key;
    assert!(own.len() == 32 && links[0].key.len() == 32 && links[0] != links[1]);
    for key in ["", &own[..31], &format!("{own}0"), &"0".repeat(32)] {
        let stranger = Link { key: key.to_owned(), ..server.designer.clone() };
        assert_eq!([stranger.get("").status, status(&stranger, &[])], [404, 404]);
    }
}

#[test]
fn another_site_cannot_drive_it() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = &server.designer;
    let (own, local) =
        (format!("http://127.0.0.1:{}", link.port), format!("localhost:{}", link.port));
    assert_eq!([status(link, &[("Origin", &own)]), status(link, &[("Host", &local)])], [200, 200]);
    for origin in ["https://other.example", "null", "http://127.0.0.1:1", &format!("{own}.example")]
    {
        assert_eq!(status(link, &[("Origin", origin)]), 403, "{origin}");
    }
    for host in ["other.example", "localhost.example", "127.0.0.1.example", "192.0.2.1", ""] {
        assert_eq!(status(link, &[("Host", host), ("Origin", &format!("http://{host}"))]), 403);
    }
    // A form on any page can send this kind.
    assert_eq!(status(link, &[("Content-Type", "text/plain")]), 415);
    let page = link.get("").whole;
    assert!(page.contains("script-src 'self';") && page.contains("frame-ancestors 'none'"));
}

#[test]
fn behind_a_proxy_it_takes_that_name_and_that_prefix_and_no_other() {
    let folder = Folder::mechanics();
    let args = ["--port", "0", "--url", "https://Games.example:443/table/"];
    let server = Server::start(&mut command(&folder, &args));
    let link = server.playtest(order(&["levy", "levy"], 1)).remove(0);
    let given = format!("https://games.example/table/{}/", link.key);
    assert_eq!(server.summary()["seats"][0]["link"], given);
    let origin = ("Origin", "https://games.example");
    for headers in [&[origin][..], &[origin, ("Host", "games.example")]] {
        for prefix in ["", "/table"] {
            let reply = link.send(&format!("GET {prefix}/{}/state", link.key), headers, "");
            assert_eq!(reply.status, 200);
        }
    }
    assert_eq!(status(&server.designer, &[("Host", "other.example")]), 403);
    folder.run(&["serve", "--url", "games.example"]).exits(2).complains("https://example.org");
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_unless_it_is_shared() {
    let folder = Folder::mechanics();
    for (flags, address, by_number) in [(&[][..], "0100007F", 403), (&["--share"], "00000000", 200)]
    {
        let server = Server::start(command(&folder, &["--port", "0"]).args(flags));
        let listening = format!("{address}:{:04X} 00000000:0000 0A", server.designer.port);
        assert!(std::fs::read_to_string("/proc/net/tcp").unwrap().contains(&listening));
        assert_eq!(status(&server.designer, &[("Host", "192.0.2.1:80")]), by_number);
        assert_eq!(status(&server.designer, &[("Host", "other.example")]), 403);
    }
}

#[test]
fn it_serves_no_file_of_the_project_and_art_only_as_pixels() {
    let folder = Folder::mechanics();
    let art = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9' onload='alert(1)'>\
        <script>alert(2)</script><rect width='9' height='9' fill='red'/></svg>";
    folder.write("art/evil.svg", art);
    let faction =
        "extends = 'levy'\n[units.spear]\nart = 'art/evil.svg'\nname = '<script>alert(3)'";
    folder.write("factions/evil.toml", faction);
    let server = serve(&folder);
    let link = &server.designer;
    let gallery = link.get("gallery").json();
    let cards = each(&gallery["factions"]).flat_map(|faction| each(&faction["cards"]));
    let spear = cards.into_iter().find(|card| card["word"] == "evil.spear").unwrap();
    let picture = link.get(&format!("pictures/{}", spear["face"].as_str().unwrap()));
    assert!(picture.body().contains("href='data:image/jpeg;base64,"));
    assert!(!picture.body().contains("alert") && !picture.body().contains("<script"));

    let paths =
        ["kharnage.toml", "art/evil.svg", "assets/../kharnage.toml", "assets/..%2F..%2FCargo.toml"];
    for path in paths.into_iter().chain(["pictures/..%2Fkharnage.toml", "assets/types.d.ts"]) {
        assert_eq!(link.get(path).status, 404, "{path}");
    }
    link.post("command", json!({ "line": "new levy levy" }));
    for line in ["save ../out.scenario", "load ../out.scenario", "save .git/config"] {
        let reply = link.post("command", json!({ "line": line })).json()["text"].to_string();
        assert!(reply.contains("outside the project") || reply.contains("is hidden"), "{reply}");
    }
}

#[test]
fn sizes_and_connections_have_limits_and_bad_requests_change_nothing() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let link = server.playtest(order(&["levy", "levy"], 1)).remove(0);
    let (before, answer) = (now(&link), format!("POST /{}/answer", link.key));
    for (body, status) in
        [("{", 400), (r#"{"ticket":"","offer":-1}"#, 422), (&" ".repeat(16_385), 413)]
    {
        assert_eq!(link.send(&answer, &[], body).status, status);
    }
    assert!(matches!(
        link.send(&answer, &[("Cookie", &"x".repeat(100_000))], "{}").status,
        431 | 0
    ));
    for seats in [&["levy"][..], &["levy"; 7], &["levy", "lvey"], &["levy", "levy wise"]] {
        assert_eq!(server.designer.post("playtests", order(seats, 1)).json()["isFault"], true);
    }
    assert_eq!(now(&link), before);

    let connect = || TcpStream::connect(("127.0.0.1", link.port)).unwrap();
    let idle: Vec<TcpStream> = (0..200).map(|_| connect()).collect();
    let mut one_more = connect();
    // An idle connection that was let in would last longer than this.
    one_more.set_read_timeout(Some(std::time::Duration::from_secs(12))).unwrap();
    assert_eq!(one_more.read(&mut [0]).unwrap(), 0);
    drop(idle);
    assert!((0..10_000).any(|_| link.get("words").status == 200));
}

#[test]
fn a_second_server_names_the_first_and_a_taken_port_is_told() {
    let (folder, other) = (Folder::mechanics(), Folder::mechanics());
    let server = serve(&folder);
    let port = server.designer.port.to_string();
    for (folder, said) in [(&folder, &*server.designer.key), (&other, "cannot listen on port")] {
        let mut second = command(folder, &["--no-open", "--port", &port]);
        let output = second.stderr(std::process::Stdio::piped()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said));
    }
}

#[test]
fn a_link_that_floods_the_server_is_refused_and_the_others_are_not() {
    let folder = Folder::mechanics();
    let server = serve(&folder);
    let links = server.playtest(order(&["levy", "levy"], 1));
    let (key, tag) = (&links[0].key, links[0].get("state").json()["tag"].take());
    let wait = format!("GET /{key}/state?wait=true&seen={}", tag.as_str().unwrap());
    let (sender, replies) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..65 {
            scope.spawn(|| sender.send(links[0].send(&wait, &[], "").status));
        }
        assert_eq!(replies.recv(), Ok(429));
        assert_eq!(links[1].answer(&now(&links[1]), 0), 204);
    });
    assert_eq!(replies.try_iter().collect::<Vec<_>>(), [200; 64]);
}
