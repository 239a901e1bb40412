from memvet.text.cues.requests import Request as Request
from memvet.text.cues.requests import is_whole_clause as is_whole_clause
from memvet.text.cues.requests import requests as requests
