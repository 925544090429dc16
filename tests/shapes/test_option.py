from support import swept


def test_the_flag_is_the_setting():
    [figure] = swept("def run(max_rows: int = typer.Option(50)): ...")
    assert (figure.control, figure.setting) == ("operator", "--max-rows")
