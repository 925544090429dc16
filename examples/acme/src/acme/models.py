from pydantic import BaseModel, Field

IV_LEN = 12  # NOT_A_LIMIT: fixed by the cipher


class Search(BaseModel):
    top_k: int = Field(default=3, ge=1, le=10)


class Job(BaseModel):
    timeout_s: int = Field(default=60, ge=10, le=900)
