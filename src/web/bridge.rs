//! The functions that WebAssembly shares with `web/worker.js`.

// A function that crosses to the script must be declared `unsafe`. No pointer is followed here.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::io::{Cursor, Write};
use std::time::Duration;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::messages::{Browser, NamedFiles, Reply};
use super::page::WebHost;

// SAFETY: the script defines each with these arguments, and only `fetch_request` writes to memory.
#[link(wasm_import_module = "script")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Copies the waiting request to `start`, which must have room for it.
    fn fetch_request(start: *mut u8);
    /// Takes a reply as JSON, and any bytes that go with it.
    safe fn post(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
}

/// The [`Browser`] behind the imported functions.
struct WorkerScript;

thread_local! {
    static HOST: RefCell<WebHost<'static>> =
        RefCell::new(WebHost::new(&WorkerScript).expect("the empty address opens the picker"));
}

fn send(reply: &impl serde::Serialize, bytes: &[u8]) {
    let json = serde_json::to_vec(reply).unwrap_or_default();
    post(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
}

impl Browser for WorkerScript {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn reply(&self, reply: Reply) {
        send(&reply, &[]);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        send(&serde_json::json!({ "download": name }), bytes);
    }

    fn download_folder(&self, folder: &str, files: NamedFiles<Vec<u8>>) -> Result<String> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            archive.start_file(format!("{folder}/{name}"), SimpleFileOptions::default())?;
            archive.write_all(&bytes)?;
        }
        let name = format!("{folder}.zip");
        self.download(&name, archive.finish()?.get_ref());
        Ok(name)
    }
}

/// Has panics reported to the script, and sends it the font of the charts, which has the chess
/// pieces that some systems lack.
// SAFETY: no other symbol has this name, or that of the two below.
#[unsafe(no_mangle)]
extern "C" fn queens_start() {
    std::panic::set_hook(Box::new(|panic| {
        WorkerScript.reply(Reply::Error(panic.to_string()))
    }));
    send(
        &serde_json::json!({ "font": true }),
        dejavu::sans::regular(),
    );
}

/// Fetches a request of `length` bytes from the script, and handles it.
#[unsafe(no_mangle)]
extern "C" fn queens_request(length: usize) {
    let mut json = vec![0; length];
    // SAFETY: `json` is as long as the script has said that the request is.
    unsafe { fetch_request(json.as_mut_ptr()) };
    match serde_json::from_slice(&json) {
        Ok(request) => HOST.with_borrow_mut(|host| host.handle(request)),
        Err(error) => WorkerScript.reply(Reply::Error(error.to_string())),
    }
}

/// Runs one slice of work. Returns how many milliseconds may pass before the next.
#[unsafe(no_mangle)]
extern "C" fn queens_turn() -> f64 {
    HOST.with_borrow_mut(WebHost::turn).as_secs_f64() * 1000.0
}
