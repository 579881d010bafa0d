//! Waits until Yew has rendered what a call changed and run the effects, which register tools.

use std::pin::pin;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::select;
use yew::platform::{spawn_local, time::sleep};
use yew::scheduler::{self, Runnable};

/// A component that panics stops the scheduler for good, and the caller still needs its result.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) async fn idle() {
    select(pin!(drained()), pin!(sleep(PATIENCE))).await;
}

/// The scheduler runs in a microtask until it is done, or until it has been busy for a frame and
/// goes on from a timer. So it is done if a probe runs at once.
async fn drained() {
    loop {
        let _ = probe().await;
        let mut second = probe();
        let (sender, queued_behind_it) = oneshot::channel();
        spawn_local(async { _ = sender.send(()) });
        let _ = queued_behind_it.await;
        if second.try_recv() != Ok(None) {
            return;
        }
    }
}

fn probe() -> oneshot::Receiver<()> {
    struct Probe(oneshot::Sender<()>);

    impl Runnable for Probe {
        fn run(self: Box<Self>) {
            let _ = self.0.send(());
        }
    }

    let (sender, receiver) = oneshot::channel();
    scheduler::push(Box::new(Probe(sender)));
    receiver
}
