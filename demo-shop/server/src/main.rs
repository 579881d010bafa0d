//! Serves Comet Goods on the loopback interface.

mod actions;
mod classic;
mod database;
mod routes;
mod session;

use std::{error::Error, net::Ipv4Addr, path::PathBuf, process::ExitCode};

const USAGE: &str = "Usage: comet-server [--port 8080] [--database demo-shop/comet-goods.sqlite]";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let misuse = |error| format!("{error}\n{USAGE}");
    let port: u16 = arguments.opt_value_from_str("--port").map_err(misuse)?.unwrap_or(8080);
    let file: Option<PathBuf> = arguments.opt_value_from_str("--database").map_err(misuse)?;
    if let Some(unknown) = arguments.finish().first() {
        return Err(format!("Unknown argument {}\n{USAGE}", unknown.display()).into());
    }

    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .map_err(|error| format!("Cannot listen on port {port}: {error}. Choose another with --port."))?;
    let file = file.unwrap_or_else(|| routes::in_checkout("demo-shop/comet-goods.sqlite"));
    let database = database::Database::open(&file)
        .map_err(|error| format!("Cannot open the database {}: {error}", file.display()))?;
    println!("Comet Goods is at http://{}/", listener.local_addr()?);
    Ok(axum::serve(listener, routes::all(database)).await?)
}
