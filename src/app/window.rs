//! Opening the window, the frame loop, and the flow between the two screens.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use macroquad::prelude as mq;

use super::Launch;
use super::glue::Glue;
use super::picker::Picker;
use super::play::Play;
use super::renderer::Renderer;
use super::table::Opening;
use super::theme::Theme;
use crate::game::Game;
use crate::game::Start;
use crate::search::Blueprint;
use crate::state::Chance;

pub const WINDOW_SIZE: [f32; 2] = [1280.0, 800.0];
const FRAME: Duration = Duration::from_micros(16_667);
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
    let theme = Theme::shipped().map_err(|error| NoWindow(error.to_string()))?;
    let config = mq::Conf {
        window_title: "Rulesmith".to_owned(),
        window_width: WINDOW_SIZE[0] as i32,
        window_height: WINDOW_SIZE[1] as i32,
        high_dpi: true,
        icon: None,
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
    let frames = frames(launch, theme, Arc::clone(&started));
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, frames))) {
        Ok(()) => Ok(()),
        Err(payload) if started.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(_) => Err(NoWindow(format!(
            "the display or its OpenGL is not available ({})",
            cause.lock().unwrap_or_else(PoisonError::into_inner)
        ))),
    }
}

async fn frames(launch: Launch, theme: Theme, started: Arc<AtomicBool>) {
    let mut glue = Glue::new();
    started.store(true, Ordering::Relaxed);
    mq::prevent_quit();
    theme.apply(glue.context());
    let mut app = App::new(launch, theme);
    let (mut last_touch, mut last_frame) = (Instant::now(), Instant::now());
    while !mq::is_quit_requested() && !app.quits {
        glue.run(|context| app.frame(context));
        app.renderer.draw(app.theme.background, glue.context().pixels_per_point() / mq::screen_dpi_scale());
        glue.draw();
        mq::next_frame().await;
        if std::mem::take(&mut glue.touched) {
            last_touch = Instant::now();
        }
        let lively =
            last_touch.elapsed() < ALERT || matches!(&app.screen, Screen::Play(play) if play.table.is_running());
        std::thread::sleep(if lively { FRAME } else { IDLE_FRAME }.saturating_sub(last_frame.elapsed()));
        last_frame = Instant::now();
    }
    if let Screen::Play(play) = &app.screen {
        app.launch.listener.closing(play.table.contest());
    }
}

enum Screen {
    Picker(Picker),
    Play(Box<Play>),
}

struct App {
    launch: Launch,
    theme: Theme,
    renderer: Renderer,
    screen: Screen,
    quits: bool,
}

impl App {
    fn new(mut launch: Launch, theme: Theme) -> Self {
        let screen = match launch.opening.take().map(Play::new) {
            Some(Ok(play)) => Screen::Play(Box::new(play)),
            failed => {
                Screen::Picker(Picker::new(&launch.catalog, failed.and_then(Result::err).map(|it| it.to_string())))
            }
        };
        Self { launch, theme, renderer: Renderer::default(), screen, quits: false }
    }

    fn frame(&mut self, context: &egui::Context) {
        self.quits |= context.input(|input| input.modifiers.command && input.key_pressed(egui::Key::Q));
        let next = match &mut self.screen {
            Screen::Picker(picker) => picker.show(context, &self.theme, &mut self.renderer).and_then(|id| {
                let play = pick(&mut self.launch, &id).map_err(|error| picker.fault = Some(error.to_string()));
                play.ok().map(|play| Screen::Play(Box::new(play)))
            }),
            Screen::Play(play) => {
                let leaves = play.show(context, &self.theme, &mut self.renderer);
                play.table.take_record().iter().for_each(|line| self.launch.listener.line(line));
                leaves.then(|| Screen::Picker(Picker::new(&self.launch.catalog, None)))
            }
        };
        if let Some(next) = next {
            self.screen = next;
            self.renderer.reset();
        }
    }
}

/// Loads a game afresh from its files, with a person in the first seat.
fn pick(launch: &mut Launch, id: &str) -> Result<Play, Box<dyn std::error::Error>> {
    let game = Game::new(launch.catalog.load(id, &[])?, launch.tier)?;
    Blueprint::check_own(&game)?;
    let seed = launch.seed;
    launch.seed = Chance::derive(seed, 0);
    Ok(Play::new(Opening { players: Blueprint::usual_players(&game)?, game, start: Start::default(), seed })?)
}
