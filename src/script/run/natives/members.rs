//! The table of the API, handed to Rhai.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Map, Module,
    NativeCallContext, Position, RhaiFunc,
};

use crate::engine::{CardId, Game, Seat, UnitId};
use crate::script::api::{Implementation, Member, ScriptValue, Type, implementations};
use crate::script::run::frames::{self, with_frame};
use crate::script::run::meter;
use crate::script::run::value::{Attempt, Printed, TheAttack, TheGame};

pub(in crate::script::run) fn register(engine: &mut Engine) {
    thread_local! {
        static MEMBERS: Rc<Module> = members().into();
    }
    engine.register_global_module(MEMBERS.with(Rc::clone));
    ignore_write_back::<TheGame, Array>(engine, &["players", "units", "destroyed", "hill"]);
    ignore_write_back::<Seat, Seat>(engine, &["owner"]);
    ignore_write_back::<Seat, Array>(
        engine,
        &["army", "front", "reserve", "kills", "opponents", "enemies"],
    );
    ignore_write_back::<UnitId, Seat>(engine, &["owner"]);
    ignore_write_back::<UnitId, Array>(engine, &["allies"]);
    ignore_write_back::<TheAttack, Seat>(engine, &["attacker", "target"]);
    ignore_write_back::<TheAttack, Array>(engine, &["kills"]);
}

fn members() -> Module {
    let mut module = Module::new();
    for (member, implementation) in implementations() {
        let name = match member.args {
            None => format!("get${}", member.name()),
            Some(_) => member.name().to_owned(),
        };
        for types in signatures(member) {
            let registration = FuncRegistration::new(&name).in_global_namespace();
            registration.set_into_module_raw(&mut module, types, native(member, implementation));
        }
    }
    module
}

fn native(member: &Member, implementation: Implementation<Dynamic>) -> RhaiFunc {
    let makes_list = member.gives.item().is_some();
    let func = Rc::new(move |_: Option<NativeCallContext>, values: &mut [&mut Dynamic]| {
        let values: Vec<&Dynamic> = values.iter().map(|value| &**value).collect();
        let run = |game: &mut Game| implementation(game, &mut (), frames::viewer(), &values);
        let result = frames::with_game_or_journal(run)?;
        if makes_list {
            meter::charge_for_list(result.with_items(&(), <[_]>::len).unwrap_or(0))?;
        }
        Ok(result)
    });
    let (has_context, is_pure, is_volatile) = (false, true, false);
    match member.args {
        // Rhai lends the receiver to a `Method`, and gives a copy to what is `Pure`.
        None => RhaiFunc::Method { func, has_context, is_pure, is_volatile },
        Some(_) => RhaiFunc::Pure { func, has_context, is_pure, is_volatile },
    }
}

/// Each list of Rhai's types with which a member can be called.
fn signatures(member: &Member) -> Vec<Vec<TypeId>> {
    let receiver = Some(member.on).filter(|&on| on != Type::Nothing);
    let args = member.args.unwrap_or_default().iter().map(|arg| arg.takes);
    receiver.into_iter().chain(args).fold(vec![Vec::new()], |starts, of| {
        let extend = |last| starts.iter().map(move |start| [start, &[last][..]].concat());
        rhai_types(of).into_iter().flat_map(extend).collect()
    })
}

fn rhai_types(of: Type) -> Vec<TypeId> {
    vec![match of {
        Type::Credit => return [Type::Player, Type::Nothing].map(rhai_types).concat(),
        Type::Piece => return [Type::Unit, Type::Card].map(rhai_types).concat(),
        Type::Choices => {
            let ranges = [TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()];
            return [&rhai_types(Type::List)[..], &ranges].concat();
        }
        Type::Game => TypeId::of::<TheGame>(),
        Type::Player => TypeId::of::<Seat>(),
        Type::Unit => TypeId::of::<UnitId>(),
        Type::Card => TypeId::of::<CardId>(),
        Type::Attack => TypeId::of::<TheAttack>(),
        Type::Printed => TypeId::of::<Printed>(),
        Type::Players | Type::Units | Type::Cards | Type::Words | Type::List => {
            TypeId::of::<Array>()
        }
        Type::Options => TypeId::of::<Map>(),
        Type::Number => TypeId::of::<i64>(),
        Type::Bool => TypeId::of::<bool>(),
        Type::Text | Type::Sentence | Type::Word(_) => TypeId::of::<ImmutableString>(),
        Type::Nothing => TypeId::of::<()>(),
        Type::Any => TypeId::of::<Dynamic>(),
    }]
}

/// After `a.b.len()` Rhai tries to write `b` back, and is slow to find that it cannot. In a program
/// with no assignment to a property, that is all that a write can be. A property works without
/// this; it is for those that are read most.
fn ignore_write_back<T: Copy + 'static, V: Clone + 'static>(
    engine: &mut Engine,
    names: &[&'static str],
) {
    for &name in names {
        // Pure, or Rhai would refuse it for a constant such as `game`.
        let setter = FuncRegistration::new(format!("set${name}")).with_purity(true);
        setter.register_into_engine(engine, move |_: &mut T, _: V| -> Attempt<()> {
            if with_frame(|frame| frame.program.sets_properties) == Some(false) {
                return Ok(());
            }
            let message = format!("No writable property '{name}' of ''");
            Err(EvalAltResult::ErrorDotExpr(message, Position::NONE).into())
        });
    }
}
