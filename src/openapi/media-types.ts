/** A media type without its parameters, in lower case. */
export const essence = (mediaType: string): string => mediaType.replace(/;.*/s, "").trim().toLowerCase();

export const isJsonType = (mediaType: string): boolean => /[/+]json$/.test(essence(mediaType));

/** RFC 7396's type, and those built on it, such as Kubernetes' strategic merge patch. */
export const isMergePatchType = (mediaType: string): boolean => essence(mediaType).endsWith("merge-patch+json");

export const isTextType = (mediaType: string): boolean =>
  /^text\/|[/+.-](\w*json[\w-]*|xml|yaml|toml|javascript|graphql|sql|csv|jwt|urlencoded)$/.test(essence(mediaType));

export const FORM = "application/x-www-form-urlencoded";
