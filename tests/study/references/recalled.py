"""The truth of each recalled question in the bank, by its id."""

import hashlib
import http.client
import imaplib
import ipaddress
import logging.handlers
import smtplib
import socket
import sqlite3
import ssl
import zipfile
from datetime import UTC, datetime

import fluids
import numpy as np
from periodictable import elements, formula
from scipy import constants

from tests.study.references.units import convert

TRUTHS = {
    "inch": lambda: convert(1, "inch", "mm"),
    "mile": lambda: convert(1, "mile", "km"),
    "pound": lambda: convert(1, "kg", "lb"),
    "gallon": lambda: convert(1, "gallon", "L"),
    "horsepower": lambda: constants.hp,
    "psi": lambda: constants.psi / 1000,
    "oil-barrel": lambda: constants.bbl * 1000,
    "slug": lambda: constants.slug,
    "slinch": lambda: constants.slinch,
    "cicero": lambda: convert(1, "cicero", "mm"),
    "gravity": lambda: constants.g,
    "foot-pound": lambda: constants.lbf * constants.foot,
    "pipe-outside": lambda: 1000 * fluids.nearest_pipe(NPS=2, schedule="40")[2],
    "pipe-wall": lambda: 1000 * fluids.nearest_pipe(NPS=14, schedule="120")[3],
    "pipe-bore": lambda: 1000 * fluids.nearest_pipe(NPS=22, schedule="140")[1],
    "tube-gauge": lambda: 1000 * fluids.t_from_gauge(13, schedule="BWG"),
    "music-wire": lambda: 1000 * fluids.t_from_gauge(27, schedule="MWG"),
    "atmosphere": lambda: constants.atm / 1000,
    "sound": lambda: fluids.ATMOSPHERE_1976(0).v_sonic,
    "air-density": lambda: fluids.ATMOSPHERE_1976(0).rho,
    "high-pressure": lambda: fluids.ATMOSPHERE_1976(43000).P,
    "boiling": lambda: convert(100, "degC", "degF"),
    "calorie": lambda: constants.calorie,
    "btu": lambda: constants.Btu,
    "cooling-ton": lambda: convert(1, "refrigeration_ton", "kW"),
    "wien": lambda: constants.Wien * 1e6,
    "boiler-power": lambda: convert(1, "boiler_horsepower", "kW"),
    "light": lambda: constants.c / 1000,
    "free-space": lambda: constants.value("characteristic impedance of vacuum"),
    "wire-gauge": lambda: 1000 * fluids.t_from_gauge(12, schedule="AWG"),
    "klitzing": lambda: constants.value("von Klitzing constant"),
    "copper-density": lambda: elements.Cu.density,
    "tungsten-density": lambda: elements.W.density,
    "silicon-lattice": lambda: constants.value("lattice parameter of silicon") * 1e10,
    "thulium-density": lambda: elements.Tm.density,
    "xray-line": lambda: elements.Cr.K_alpha,
    "erbium-capture": lambda: elements.Er[167].neutron.absorption,
    "lutetium-scatter": lambda: elements.Lu.neutron.b_c,
    "water-mass": lambda: formula("H2O").mass,
    "gas-constant": lambda: constants.R,
    "faraday": lambda: constants.value("Faraday constant"),
    "tin-isotope": lambda: elements.Sn[122].abundance,
    "dysprosium-isotope": lambda: elements.Dy[160].abundance,
    "half-float": lambda: np.finfo(np.float16).max,
    "iron-number": lambda: elements.Fe.number,
    "nitrogen-number": lambda: elements.N.number,
    "molybdenum-number": lambda: elements.Mo.number,
    "barium-isotope": lambda: (
        sorted(elements.Ba, key=lambda isotope: -isotope.abundance)[1].isotope
    ),
    "ruthenium-isotope": lambda: (
        min((i for i in elements.Ru if i.abundance), key=lambda i: i.abundance).isotope
    ),
    "https-port": lambda: http.client.HTTPS_PORT,
    "not-found": lambda: http.HTTPStatus.NOT_FOUND,
    "smtp-port": lambda: smtplib.SMTP_PORT,
    "ipv6-length": lambda: ipaddress.IPV6LENGTH,
    "imaps-port": lambda: imaplib.IMAP4_SSL_PORT,
    "syslog-port": lambda: logging.handlers.SYSLOG_UDP_PORT,
    "udp-protocol": lambda: socket.IPPROTO_UDP,
    "variant-status": lambda: http.HTTPStatus.VARIANT_ALSO_NEGOTIATES,
    "tls-alert": lambda: ssl.ALERT_DESCRIPTION_BAD_CERTIFICATE_HASH_VALUE,
    "syslog-facility": lambda: logging.handlers.SysLogHandler.LOG_LOCAL5,
    "ascii-a": lambda: ord("A"),
    "unix-epoch": lambda: datetime.fromtimestamp(0, UTC).year,
    "time-overflow": lambda: datetime.fromtimestamp(2**31 - 1, UTC).year,
    "sha1-length": lambda: hashlib.sha1(usedforsecurity=False).digest_size * 8,
    "fraction-bits": lambda: np.finfo(np.float32).nmant,
    "zip-method": lambda: zipfile.ZIP_LZMA,
    "sqlite-code": lambda: sqlite3.SQLITE_IOERR_SHMMAP,
    "ebcdic-tilde": lambda: "~".encode("cp037")[0],
    "sha3-rate": lambda: hashlib.sha3_384().block_size,
}
