//! `user` and `token`. Whoever can open the home folder runs them as its operator, with no token.

use std::io::IsTerminal;

use serde_json::json;

use super::{report, show_table};
use crate::interfaces::cli::Invocation;
use crate::interfaces::cli::print::Tone;
use crate::interfaces::cli::question::Certainty;
use crate::records::{AccountChange, Caller, IssuedToken, NewAccount, Role, Token};
use crate::{Error, Result};

const CREDENTIALS_ENDED: &str = "The account's sessions and tokens have ended.";

#[derive(clap::Subcommand)]
pub enum UserCommand {
    /// Add an account, and print its first token
    Add {
        name: String,
        #[command(flatten)]
        roles: RoleOptions,
        /// Also set a password for the browser, read from the terminal or standard input
        #[arg(long)]
        password: bool,
    },
    /// List the accounts
    List,
    /// Replace an account's roles
    Roles {
        name: String,
        #[command(flatten)]
        roles: RoleOptions,
    },
    /// Set a new random password and print it. It ends the account's sessions and tokens
    ResetPassword {
        name: String,
        /// Read the new password from the terminal or standard input instead
        #[arg(long)]
        password: bool,
    },
    /// Shut an account out, and end its sessions and tokens. Its cases are kept
    Disable { name: String },
    /// Let a disabled account log in again
    Enable { name: String },
    /// Give all of an account's cases to another counselor
    Transfer {
        name: String,
        #[arg(long, value_name = "NAME")]
        to: String,
        #[command(flatten)]
        certainty: Certainty,
    },
}

#[derive(clap::Args)]
pub struct RoleOptions {
    /// counselor, reviewer, analyst or admin. Repeat it for several
    #[arg(long, required = true, value_delimiter = ',')]
    role: Vec<Role>,
}

#[derive(clap::Subcommand)]
pub enum TokenCommand {
    /// Issue a token that holds an account's roles
    Add {
        name: String,
        /// In place of accounts.token_days
        #[arg(long)]
        days: Option<u16>,
    },
    /// List the live tokens
    List,
    /// End a token and those issued with it, by the id that `token list` shows
    Revoke { id: String },
}

pub fn run_user(command: UserCommand, invocation: &Invocation) -> Result<()> {
    let (records, operator) = (&invocation.app.records, &Caller::Operator);
    let change = |name: &str, roles, disabled| {
        let user = records.change_user(operator, name, &AccountChange { roles, disabled })?;
        let state = if user.disabled { "disabled" } else { "enabled" };
        report(invocation, &user, &format!("{} is {state}, as {}.", user.name, user.role_names()))
    };
    match command {
        UserCommand::Add { name, roles, password } => {
            let password = password.then(read_password).transpose()?;
            let account = NewAccount { name, roles: roles.role, password };
            show_token(invocation, &records.add_user_with_token(operator, &account)?)?;
            if account.password.is_none() && !invocation.json {
                eprintln!(
                    "It has no browser login. `dutyref user reset-password NAME` gives it one, and ends this token."
                );
            }
            Ok(())
        }
        UserCommand::List => {
            let headings = ["NAME", "ROLES", "LOGIN", "ADDED"];
            show_table(invocation, &records.users(operator)?, headings, |user| {
                let login = match (user.disabled, user.has_password) {
                    (true, _) => "disabled",
                    (false, true) => "password and tokens",
                    (false, false) => "tokens only",
                };
                [user.name.clone(), user.role_names(), login.into(), user.created_at.date()]
            })
        }
        UserCommand::Roles { name, roles } => change(&name, Some(roles.role), None),
        UserCommand::Disable { name } => change(&name, None, Some(true)),
        UserCommand::Enable { name } => change(&name, None, Some(false)),
        UserCommand::ResetPassword { name, password: true } => {
            records.reset_password(operator, &name, Some(&read_password()?))?;
            report(invocation, &json!({}), &format!("The password is set. {CREDENTIALS_ENDED}"))
        }
        UserCommand::ResetPassword { name, password: false } => {
            let password = records.reset_password(operator, &name, None)?;
            invocation.show(&json!({"password": password}), |screen, _| {
                screen.line(0, Tone::Note, CREDENTIALS_ENDED);
                screen.line(0, Tone::Plain, format!("The new password is {password}"));
            })
        }
        UserCommand::Transfer { name, to, certainty } => {
            certainty.require(|| records.transfer_question(operator, &name, &to))?;
            let ids = records.transfer_cases(operator, &name, &to)?;
            report(invocation, &ids, &format!("Cases given to {to}: {}.", ids.len()))
        }
    }
}

pub fn run_token(command: TokenCommand, invocation: &Invocation) -> Result<()> {
    let (records, operator) = (&invocation.app.records, &Caller::Operator);
    match command {
        TokenCommand::Add { name, days } => {
            show_token(invocation, &records.issue_token(operator, &name, days)?)
        }
        TokenCommand::List => {
            let headings = ["ID", "USER", "CASE", "ISSUED", "EXPIRES"];
            show_table(invocation, &records.tokens(operator)?, headings, |token| {
                let Token { id, user, case_id, created_at, expires_at, opens_cases } =
                    token.clone();
                let case =
                    if opens_cases { case_id.unwrap_or_default() } else { "opens none".into() };
                [id, user, case, created_at.date(), expires_at.date()]
            })
        }
        TokenCommand::Revoke { id } => {
            records.revoke_token(operator, &id)?;
            report(invocation, &json!({"revoked": id}), "The token is revoked.")
        }
    }
}

pub fn show_token(invocation: &Invocation, issued: &IssuedToken) -> Result<()> {
    invocation.show(issued, |screen, IssuedToken { token, details, notes }| {
        let holder =
            details.case_id.as_ref().map_or(details.user.clone(), |id| format!("case {id}"));
        let until = details.expires_at.date();
        screen.line(
            0,
            Tone::Plain,
            format!("A token for {holder}, good until {until}. It is shown only now:"),
        );
        screen.line(2, Tone::Heading, token);
        notes.iter().for_each(|note| screen.line(0, Tone::Note, note));
    })
}

/// Commands have no login, so a counselor's notices are shown with each until a terminal has had them.
pub fn show_notices(invocation: &Invocation) -> Result<()> {
    let records = &invocation.app.records;
    let caller = records.authenticate(invocation.token().as_deref()).ok();
    let Some(caller) = caller.filter(|caller| caller.require_counselor().is_ok()) else {
        return Ok(());
    };
    let notices = records.notices(&caller)?;
    notices.iter().for_each(|notice| eprintln!("{}", notice.message));
    match notices.first() {
        Some(newest) if std::io::stderr().is_terminal() => {
            records.dismiss_notices(&caller, newest.id)
        }
        _ => Ok(()),
    }
}

/// No option takes a password, since other users can read a command line.
fn read_password() -> Result<String> {
    if !std::io::stdin().is_terminal() {
        return Ok(std::io::stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let password = rpassword::prompt_password("Password: ")?;
    if password != rpassword::prompt_password("Once more: ")? {
        return Err(Error::invalid("The two passwords differ."));
    }
    Ok(password)
}
