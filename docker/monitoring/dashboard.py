"""The panels in Grafana's dashboard format."""

from string import ascii_uppercase

from grafana_foundation_sdk.builders import common as options
from grafana_foundation_sdk.builders import dashboard as build
from grafana_foundation_sdk.builders import prometheus, stat, statetimeline, timeseries
from grafana_foundation_sdk.models import common
from grafana_foundation_sdk.models import dashboard as model

from monitoring import panels

UID = "oddwatch"

# A variable, so that the dashboard imports into a Grafana whose data source has another id.
_SOURCE = common.DataSourceRef(type_val="prometheus", uid="${datasource}")
_CAMERA_PAGE = "${__field.labels.public_url:raw}/#/cameras/${__field.labels.camera:percentencode}"
_FIRST_ROW_ID = 100


def dashboard() -> model.Dashboard:
    board = (
        build.Dashboard("oddwatch")
        .uid(UID)
        .tags(["oddwatch"])
        .time("now-30m", "now")
        .refresh("10s")
        .tooltip(model.DashboardCursorSync.CROSSHAIR)
        .with_variable(build.DatasourceVariable("datasource").label("Source").type("prometheus"))
        .with_variable(_camera_variable())
        .annotation(_events())
    )
    for row_id, (title, row) in enumerate(panels.ROWS.items(), _FIRST_ROW_ID):
        board.with_row(build.Row(title).id(row_id))
        for panel in row:
            board.with_panel(_panel(panel))
    return board.build()


def _camera_variable() -> build.QueryVariable:
    return (
        build.QueryVariable("camera")
        .label("Camera")
        .datasource(_SOURCE)
        .query(panels.CAMERAS_QUERY)
        .refresh(model.VariableRefresh.ON_TIME_RANGE_CHANGED)
        .sort(model.VariableSort.ALPHABETICAL_CASE_INSENSITIVE_ASC)
        .multi(True)
        .include_all(True)
        .all_value(".+")
        .current(model.VariableOption(text="All", value="$__all"))
    )


def _events() -> build.AnnotationQuery:
    return (
        build.AnnotationQuery()
        .name("Events")
        .datasource(_SOURCE)
        .icon_color("red")
        .expr(panels.EVENTS_QUERY)
        .step("2s")
        .title_format("Event on {{camera}}")
        .tag_keys("camera")
    )


def _panel(panel: panels.Panel) -> stat.Panel | statetimeline.Panel | timeseries.Panel:
    drawn: stat.Panel | statetimeline.Panel | timeseries.Panel
    match panel.kind:
        case "numbers":
            drawn = _numbers(panel).height(4)
        case "states":
            drawn = _states().height(9)
        case "lines":
            drawn = _lines(panel).height(9)
        case "each_camera":
            drawn = _each_camera(panel).height(7)
    for name, (legend, query) in zip(ascii_uppercase, panel.queries.items(), strict=False):
        target = prometheus.Dataquery().ref_id(name).expr(query).legend_format(legend)
        # A number must not show its last value as current once the service has gone.
        drawn.with_target(target.instant() if panel.kind == "numbers" else target.range())
    if panel.kind == "each_camera" or "{{camera}}" in panel.queries:
        link = build.DashboardLink("Open in oddwatch").url(_CAMERA_PAGE).target_blank(True)
        drawn.data_links([link])
    return (
        drawn.id(panels.number(panel))
        .title(panel.title)
        .description(panel.help)
        .datasource(_SOURCE)
        .unit(panel.unit)
        .span(panel.width)
    )


def _red_from(limit: float | None) -> build.ThresholdsConfig:
    red = [] if limit is None else [model.Threshold(limit, "red")]
    steps = [model.Threshold(None, "green"), *red]
    return build.ThresholdsConfig().mode(model.ThresholdsMode.ABSOLUTE).steps(steps)


def _numbers(panel: panels.Panel) -> stat.Panel:
    return (
        stat.Panel()
        .reduce_options(options.ReduceDataOptions().calcs(["lastNotNull"]))
        .text_mode(common.BigValueTextMode.VALUE_AND_NAME)
        .graph_mode(common.BigValueGraphMode.NONE)
        .orientation(common.VizOrientation.VERTICAL)
        .thresholds(_red_from(panel.limit))
    )


def _states() -> statetimeline.Panel:
    names = {
        str(number): model.ValueMappingResult(text=state, color=colour, index=number)
        for number, (state, colour) in enumerate(panels.STATE_COLOURS.items())
    }
    return (
        statetimeline.Panel()
        .mappings([model.ValueMap(names)])
        # Under the default scheme, the timeline would show threshold ranges in place of states.
        .color_scheme(build.FieldColor().mode(model.FieldColorModeId.FIXED).fixed_color("gray"))
        .legend(options.VizLegendOptions().show_legend(True))
    )


def _lines(panel: panels.Panel) -> timeseries.Panel:
    drawn = (
        timeseries.Panel()
        .axis_soft_min(0)
        .show_points(common.VisibilityMode.NEVER)
        .legend(options.VizLegendOptions().show_legend(True))
    )
    if panel.limit is not None:
        dashed = options.GraphThresholdsStyleConfig().mode(common.GraphThresholdsStyleMode.DASHED)
        drawn.thresholds(_red_from(panel.limit)).thresholds_style(dashed).axis_soft_max(panel.limit)
    return drawn


def _each_camera(panel: panels.Panel) -> timeseries.Panel:
    dashed_red = [
        model.DynamicConfigValue("color", {"mode": "fixed", "fixedColor": "red"}),
        model.DynamicConfigValue("custom.lineStyle", {"fill": "dash", "dash": [10, 10]}),
    ]
    repeated = _lines(panel).repeat("camera").repeat_direction("h").max_per_row(4)
    return repeated.override_by_name("threshold", dashed_red)
