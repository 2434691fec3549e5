//! What the worker lends to the module, as the global `host`: the library's files, and the models.

use std::io;

use kansosen::library::Storage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Throws if the model has yet to be downloaded. The module cannot be used after that.
    pub fn model(name: &str) -> Vec<u8>;
    /// Hands on one event of a stream.
    pub fn say(json: &str);
    /// Tells why the module is about to stop for good.
    pub fn panicked(cause: &str);

    /// Throws if the file has yet to be fetched from the browser's storage.
    #[wasm_bindgen(catch)]
    fn read(key: &str) -> Result<Option<Vec<u8>>, JsValue>;
    /// Without content, removes the file.
    fn write(key: &str, content: Option<Vec<u8>>);
    fn keys() -> Vec<String>;
}

/// The browser's storage cannot be waited for, so the worker keeps a copy of what a request reads
/// and writes. A run that lacked a file is thrown away, and made again with it.
pub struct Files;

impl Storage for Files {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        read(key).map_err(|_| io::ErrorKind::WouldBlock.into())
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        write(key, Some(bytes.to_vec()));
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        write(key, None);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let is_inside = |key: &String| key.rsplit_once('/').is_some_and(|it| it.0 == folder);
        Ok(keys().into_iter().filter(is_inside).collect())
    }
}
