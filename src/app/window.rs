//! Opening the window, and the frame loop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use macroquad::miniquad::conf::Platform;
use macroquad::prelude as mq;

use super::draw::layout::WINDOW_SIZE;
use super::draw::renderer::Renderer;
use super::glue::Glue;
use super::sound::Audio;
use super::text_log::TextLog;
use super::{App, Launch};

/// How often an idle window looks whether there is something to draw.
const NAP: Duration = Duration::from_millis(8);
const IDLE_FRAME: Duration = Duration::from_millis(105);
/// How long the window stays lively after the last input.
const ALERT: Duration = Duration::from_millis(700);

/// The window could not be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot open a window: {0}")]
pub struct NoWindow(String);

/// Opens the window, and returns when it is closed. A process can do this once.
pub fn open(launch: Launch) -> Result<(), NoWindow> {
    if cfg!(all(unix, not(target_os = "macos"))) && std::env::var_os("DISPLAY").is_none_or(|it| it.is_empty()) {
        return Err(NoWindow("there is no display (DISPLAY is not set)".to_owned()));
    }
    let config = mq::Conf {
        window_title: "Rulesmith".to_owned(),
        window_width: WINDOW_SIZE[0] as i32,
        window_height: WINDOW_SIZE[1] as i32,
        high_dpi: true,
        icon: None,
        platform: Platform { linux_wm_class: "rulesmith", ..Platform::default() },
        ..Default::default()
    };
    // macroquad panics if it finds no display or no OpenGL. Until it has started, that is an error.
    let (started, cause) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(String::new())));
    let (usual, hook_started, hook_cause) = (panic::take_hook(), Arc::clone(&started), Arc::clone(&cause));
    panic::set_hook(Box::new(move |info| {
        if hook_started.load(Ordering::Relaxed) {
            return usual(info);
        }
        *hook_cause.lock().unwrap_or_else(PoisonError::into_inner) =
            info.payload_as_str().unwrap_or_default().to_owned();
    }));
    let frames = frames(launch, Arc::clone(&started));
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, frames))) {
        Ok(()) => Ok(()),
        Err(payload) if started.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(_) => Err(NoWindow(format!(
            "the display or its OpenGL is not available ({})",
            cause.lock().unwrap_or_else(PoisonError::into_inner)
        ))),
    }
}

/// Ctrl+C in the terminal closes the window as its button does, so that the game is saved. A second one does not wait.
fn catch_interruption() -> Arc<AtomicBool> {
    const INTERRUPTED_STATUS: i32 = 130;
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    // Without a handler, the game is as safe as its last autosave.
    let _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED_STATUS);
        }
    });
    interrupted
}

async fn frames(launch: Launch, started: Arc<AtomicBool>) {
    let (mut glue, mut renderer) = (Glue::new(), Renderer::default());
    started.store(true, Ordering::Relaxed);
    mq::prevent_quit();
    let mut app = App::new(launch);
    app.env.audio = Audio::open(app.env.program.clone());
    let logs_frames = std::env::var_os("RULESMITH_FRAME_LOG").is_some();
    let mut text_log = std::env::var_os("RULESMITH_TEXT_LOG").map(|_| TextLog::default());
    let mut last_touch = Instant::now();
    let interrupted = catch_interruption();
    let mut is_full_screen = false;
    // X11 takes a window's first size in pixels, where the other systems take points.
    if cfg!(all(unix, not(target_os = "macos"))) && mq::screen_dpi_scale() > 1.0 {
        mq::request_new_screen_size(WINDOW_SIZE[0], WINDOW_SIZE[1]);
    }
    while !app.quits() && !interrupted.load(Ordering::Relaxed) {
        let began = Instant::now();
        if mq::is_quit_requested() {
            app.ask_to_quit();
        }
        mq::get_dropped_files().iter().filter_map(|file| file.path.as_deref()).for_each(|path| app.take_file(path));
        if std::mem::take(&mut glue.toggles_full_screen) {
            app.env.settings.full_screen ^= true;
            app.env.keep_settings();
        }
        if app.env.settings.full_screen != is_full_screen {
            is_full_screen = app.env.settings.full_screen;
            mq::set_fullscreen(is_full_screen);
        }
        glue.run(app.scale(egui::vec2(mq::screen_width(), mq::screen_height())), |context| {
            app.frame(context);
            for text in text_log.iter_mut().flat_map(|log| log.new_texts(context)) {
                app.env.listener.note(&format!("text: {text}"));
            }
        });
        renderer.draw(
            &app.env.canvas.jobs,
            app.env.theme.background,
            glue.context().pixels_per_point() / mq::screen_dpi_scale(),
        );
        if logs_frames {
            app.env.listener.note(&format!("frame: {} µs", began.elapsed().as_micros()));
        }
        glue.draw();
        mq::next_frame().await;
        if glue.take_touched() {
            last_touch = Instant::now();
        }
        std::thread::sleep((Duration::from_secs(1) / app.env.settings.frame_cap).saturating_sub(began.elapsed()));
        while last_touch.elapsed() > ALERT && began.elapsed() < IDLE_FRAME && !app.poll() {
            std::thread::sleep(NAP);
        }
    }
    app.close();
}
