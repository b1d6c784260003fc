//! Running egui on top of macroquad.
#![allow(unsafe_code)]

use std::collections::VecDeque;

use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::{InternalGlContext, get_internal_gl, screen_dpi_scale};

/// What one notch of the wheel reports. macOS reports pixels, of which this many make a line.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

fn with_gl<T>(work: impl FnOnce(&mut InternalGlContext<'_>) -> T) -> T {
    // SAFETY: this is macroquad's thread, and no caller uses macroquad in any other way while
    // `work` holds the context.
    work(&mut unsafe { get_internal_gl() })
}

/// Confines macroquad's drawing to a rectangle, in its own units.
pub fn clip(rect: Option<egui::Rect>) {
    let pixels =
        rect.map(|rect| rect * screen_dpi_scale()).map(|it| egui::Rect::from_min_max(it.min.round(), it.max.round()));
    let pixels = pixels.map(|it| (it.left() as i32, it.top() as i32, it.width() as i32, it.height() as i32));
    with_gl(|gl| gl.quad_gl.scissor(pixels));
}

/// One input event, waiting for its frame.
struct Input {
    feed: Box<dyn FnOnce(&mut EguiMq)>,
    /// How many frames must pass before the next press, if this is a press.
    frames: u32,
}

pub struct Glue {
    egui: EguiMq,
    subscriber: usize,
    /// Screens take one press a frame, so on a slow machine quick ones wait here and none is lost.
    queue: VecDeque<Input>,
    frames_to_wait: u32,
    touched: bool,
}

impl Glue {
    pub fn new() -> Self {
        let egui = with_gl(|gl| EguiMq::new(gl.quad_context));
        Self {
            egui,
            subscriber: register_input_subscriber(),
            queue: VecDeque::new(),
            frames_to_wait: 0,
            touched: false,
        }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Whether the person has done anything since this was last asked.
    pub fn take_touched(&mut self) -> bool {
        std::mem::take(&mut self.touched) || !self.queue.is_empty()
    }

    /// Lays out one frame. Input comes from the event queue, since polling loses quick clicks.
    pub fn run(&mut self, scale: f32, mut frame: impl FnMut(&egui::Context)) {
        self.context().set_pixels_per_point(scale * screen_dpi_scale());
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        while let Some(input) = self.queue.pop_front_if(|it| it.frames == 0 || self.frames_to_wait == 0) {
            (input.feed)(&mut self.egui);
            (self.frames_to_wait, self.touched) = (self.frames_to_wait.max(input.frames), true);
        }
        // SAFETY: `run` only hands the backend on to the closure, which ignores it and does not use macroquad.
        let backend = unsafe { get_internal_gl() }.quad_context;
        self.egui.run(backend, |_, context| frame(context));
    }

    /// Draws egui over whatever macroquad has drawn.
    pub fn draw(&mut self) {
        with_gl(|gl| {
            gl.flush();
            self.egui.draw(gl.quad_context);
        });
    }

    fn push(&mut self, frames: u32, feed: impl FnOnce(&mut EguiMq) + 'static) {
        self.queue.push_back(Input { feed: Box::new(feed), frames });
    }
}

impl EventHandler for Glue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.push(0, move |egui| egui.mouse_motion_event(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(0, move |egui| egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push(1, move |egui| egui.mouse_button_down_event(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.push(1, move |egui| egui.mouse_button_up_event(button, x, y));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Windows reports AltGr, which types, as Ctrl and Alt together.
        if (modifiers.ctrl && !modifiers.alt) || modifiers.logo {
            return;
        }
        // The letter comes before its key, and egui would judge it by the modifiers of the key before. A key that egui
        // does not know sets those, and does nothing else.
        self.push(0, move |egui| {
            egui.key_up_event(KeyCode::Unknown, KeyMods { shift: modifiers.shift, ..KeyMods::default() });
            egui.char_event(character);
        });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeats: bool) {
        let key = if key == KeyCode::KpEnter { KeyCode::Enter } else { key };
        if modifiers.ctrl && modifiers.alt {
            return;
        }
        // What a press opens takes a frame to be measured, and another to get the focus.
        if !repeats || self.queue.is_empty() {
            self.push(if repeats { 1 } else { 3 }, move |egui| egui.key_down_event(key, modifiers));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.push(0, move |egui| egui.key_up_event(key, modifiers));
    }
}
