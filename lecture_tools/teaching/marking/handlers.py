"""What the marking page asks of Jupyter's server."""

import asyncio
import getpass
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, AuthenticatedFileHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.marking import views
from lecture_tools.teaching.marking.desk import Desk, Overtaken
from lecture_tools.teaching.marking.log import Mark
from lecture_tools.teaching.marking.presence import open_elsewhere
from lecture_tools.teaching.reports import rendering
from lecture_tools.teaching.results.records import digest_of
from lecture_tools.terminal import in_words

PAGE = Path(__file__).with_name("page")
TEMPLATES = Path(rendering.__file__).with_name("templates")
POLICY = (  # the frames that show students' work inherit it, and narrow it
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def add_handlers(server: ServerApp, desk: Desk) -> None:
    """The page is at marking/index.html."""
    base = url_path_join(server.base_url, "marking")
    routes = [
        (f"{base}/api/({'|'.join(ACTIONS)})", ActionHandler, {"desk": desk}),
        (f"{base}/(inert.css)", PageHandler, {"path": TEMPLATES}),
        (f"{base}/(.+)", PageHandler, {"path": PAGE}),
    ]
    server.web_app.add_handlers(".*$", routes)


class PageHandler(AuthenticatedFileHandler):
    """The page's own files. Its base class asks for a login, and refuses other sites."""

    @property
    def content_security_policy(self) -> str:
        return POLICY

    def get_content_type(self) -> str:
        """Windows's registry may call a script plain text, which no browser would run."""
        return "text/javascript" if self.path.endswith(".js") else super().get_content_type()


class ActionHandler(APIHandler):
    """Each is a POST, so that Jupyter's XSRF check holds for reading too."""

    auth_resource = "contents"

    def initialize(self, desk: Desk) -> None:
        self._desk = desk

    @web.authenticated
    @authorized
    async def post(self, action: str) -> None:
        arguments = self.get_json_body() or {}
        try:
            reply = await asyncio.to_thread(ACTIONS[action], self._desk, **arguments)
        except (CourseError, OSError) as error:
            self.set_status(422)
            reply = {"message": in_words(error)}
        await self.finish(json.dumps(reply))


def _start(desk: Desk) -> dict[str, str]:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        user = ""
    return {"folder": digest_of(desk.results.root), "user": user}


def _overview(desk: Desk, task: str, hidden: bool, tab: str, piece_id: str) -> dict[str, Any]:
    elsewhere = open_elsewhere(desk.results.root, tab, piece_id)
    return views.overview(desk.pieces().values(), task, hidden, elsewhere)


def _paper(desk: Desk, piece_id: str, hidden: bool) -> dict[str, Any]:
    return views.paper(desk.piece(piece_id), desk.results.records, hidden)


def _save(desk: Desk, piece_id: str, version: str, mark: dict[str, Any], marker: str) -> bool:
    try:
        desk.save(piece_id, version, Mark(**mark), marker)
    except Overtaken:
        return False
    return True


ACTIONS: dict[str, Callable[..., Any]] = {
    "start": _start,
    "overview": _overview,
    "paper": _paper,
    "save": _save,
    "forget": Desk.forget_lost,
    "reports": Desk.update_reports,
}
