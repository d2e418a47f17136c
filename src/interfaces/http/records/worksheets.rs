//! A case's worksheet for one occupation, and its exports.

use axum::Json;
use axum::response::Response;

use crate::base::onet_code::OnetCode;
use crate::casework::worksheet::{self, Format, Worksheet};
use crate::interfaces::http::Api;
use crate::interfaces::http::api::get;
use crate::interfaces::http::auth::OnCase;
use crate::interfaces::http::parameters::Named;
use crate::interfaces::http::responses::{Reply, download};
use crate::{Error, Result};

const WORKSHEET: &str = "/v1/cases/{id}/worksheets/{onet_code}";

pub(super) fn routes(mut api: Api) -> Api {
    let operation =
        get(WORKSHEET, "read_worksheet", "An occupation's tasks beside the case's evidence.");
    api = api.route(operation.returns::<Worksheet>(), read);
    for &format in Format::ALL {
        let (path, id) = (format!("{WORKSHEET}/{format}"), format!("export_worksheet_{format}"));
        let operation =
            get(&path, &id, "The worksheet as a file.").returns_file(format.media_type());
        api = api.route(operation, move |on, code| export(on, code, format));
    }
    api
}

async fn read(on: OnCase, code: Named) -> Reply<Worksheet> {
    let code = onet_code(code)?;
    on.run(move |c, case| Worksheet::new(c, case, &code)).await.map(Json)
}

async fn export(on: OnCase, code: Named, format: Format) -> Result<Response> {
    let code = onet_code(code)?;
    let file = on.run(move |c, case| worksheet::export(c, case, &code, format)).await?;
    Ok(download(&file.name, format.media_type(), file.bytes))
}

fn onet_code(Named(typed): Named) -> Result<OnetCode> {
    typed.parse().map_err(|cause| Error::invalid(format!("`onet_code`: {cause}.")))
}
