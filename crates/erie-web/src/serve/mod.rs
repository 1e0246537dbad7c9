//! The local page: a [`Session`] behind HTTP, for one chair on this machine.

mod guard;
mod lists;
mod paper;
mod preview;
mod reviewer;
mod site;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Form, Router, middleware};
use serde::de::DeserializeOwned;

use crate::{Session, WebError};
use guard::Guard;
use site::{Answer, Site};

type Shared = Arc<Mutex<Site>>;

/// Serves a session on the loopback address, to whoever has the token in its [address](Server::address).
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    site: Site,
}

impl Server {
    /// The largest form that is taken, in bytes.
    pub const MAX_FORM_BYTES: usize = 1 << 20;

    /// Listens on `port`, or on a free one if that is 0. Exports read the `conference` folder.
    pub fn bind(session: Session, conference: PathBuf, port: u16) -> Result<Self, WebError> {
        let failed = |cause| WebError::Serve { port, cause };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let guard = listener.local_addr().and_then(|at| Guard::new(at.port())).map_err(failed)?;
        Ok(Self { listener, guard, site: Site::new(session, conference) })
    }

    /// The address to open. Its token is new for each server.
    pub fn address(&self) -> String {
        format!("http://{}:{}{}", Ipv4Addr::LOCALHOST, self.guard.port, self.guard.prefix)
    }

    /// Answers requests until the process ends. It starts its own runtime, so call it outside any other.
    pub fn run(self) -> Result<(), WebError> {
        let Self { listener, guard, site } = self;
        let (port, app) = (guard.port, router(guard, site));
        let serve = || {
            listener.set_nonblocking(true)?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await
            })
        };
        serve().map_err(|cause| WebError::Serve { port, cause })
    }
}

fn router(guard: Guard, site: Site) -> Router {
    let routes = [
        ("", page(Site::overview)),
        ("papers", page(Site::papers)),
        ("reviewers", page(Site::reviewers)),
        ("groups", page(Site::groups)),
        ("edits", page(Site::edits)),
        ("paper", page(Site::paper)),
        ("reviewer", page(Site::reviewer)),
        ("assignment.csv", page(Site::download)),
        ("preview", page(Site::preview).merge(action(Site::propose))),
        ("accept", action(Site::accept)),
        ("undo", action(Site::undo)),
        ("save", action(Site::save)),
        ("export", action(Site::export)),
    ];
    let add = |router: Router<Shared>, (name, methods)| {
        router.route(&format!("{}{name}", guard.prefix), methods)
    };
    let router = routes.into_iter().fold(Router::new(), add);
    router
        .layer(DefaultBodyLimit::max(Server::MAX_FORM_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(Arc::new(Mutex::new(site)))
}

fn page(show: fn(&Site, &site::Query) -> Answer) -> MethodRouter<Shared> {
    get(move |State(site), Form(query): Form<site::Query>| {
        in_turn(site, move |site| site.show(show, &query))
    })
}

fn action<F: DeserializeOwned + Send + 'static>(
    act: fn(&mut Site, F) -> Response,
) -> MethodRouter<Shared> {
    post(move |State(site), Form(form): Form<F>| in_turn(site, move |site| act(site, form)))
}

/// Runs `work` alone on the site, and off the thread that accepts connections, since a solve can take seconds.
async fn in_turn(
    site: Shared,
    work: impl FnOnce(&mut Site) -> Response + Send + 'static,
) -> Response {
    let work = move || work(&mut site.lock().unwrap_or_else(PoisonError::into_inner));
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
